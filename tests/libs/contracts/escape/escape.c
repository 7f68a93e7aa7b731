#include "escape.h"

#include <string.h>

static size_t put_entity(char* target, char letter) {
  memcpy(target, letter == '&' ? "&amp;" : "&#60;", 5);
  return 5;
}

size_t escape_text(char* target, const char* source, size_t length) {
  size_t used = 0;
  for (size_t at = 0; at < length; at++) {
    if (source[at] == '&' || source[at] == '<') {
      used += put_entity(target + used, source[at]);
    } else {
      target[used++] = source[at];
    }
  }
  target[used] = '\0';
  return used;
}

#include "span.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int span_parse(const char* value) {
  return span_parse_sized(value, strlen(value));
}

int span_parse_sized(const char* value, size_t buffer_length) {
  if (errno == EDOM) abort();
  int depth = 0;
  for (size_t i = 0; i < buffer_length && value[i] != 0; i++) {
    if (value[i] == '(') depth++;
    if (value[i] == ')' && --depth < 0) {
      errno = EDOM;
      return -1;
    }
  }
  return depth;
}

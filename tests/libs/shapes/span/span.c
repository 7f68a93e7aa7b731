#include "span.h"

#include <stddef.h>
#include <string.h>

int span_parse(const char* value) {
  return span_parse_sized(value, strlen(value));
}

int span_parse_sized(const char* value, size_t buffer_length) {
  int depth = 0;
  for (size_t i = 0; i < buffer_length && value[i] != 0; i++) {
    if (value[i] == '(') depth++;
    if (value[i] == ')' && --depth < 0) return -1;
  }
  return depth;
}

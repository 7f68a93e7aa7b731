#include "twin.h"

int twin_parse_brackets(const char* text) {
  int depth = 0;
  int deepest = 0;
  for (size_t i = 0; text[i] != '\0'; i++) {
    if (text[i] == '(') depth++;
    if (text[i] == ')') depth--;
    if (depth < 0) return -1;
    if (depth > deepest) deepest = depth;
  }
  return depth == 0 ? deepest : -1;
}

long twin_decode_runs(const uint8_t* data, size_t size) {
  long total = 0;
  if (size % 2 != 0) return -1;
  for (size_t i = 0; i < size; i += 2) {
    if (data[i] == 0) return -1;
    if (i > 0 && data[i + 1] == data[i - 1]) return -1;
    total += data[i];
  }
  return total;
}

#include "digraph.h"

static int is_wide(unsigned char second) {
  return second == 'w';
}

int digraph_count(const unsigned char* data, size_t size) {
  if (size == 0) return -1;
  if (size < 16 && data[size - 1] != ';') return data[size];
  int letters = 0;
  for (size_t i = 0; i + 1 < size; i++) {
    if (data[i] == '^' && is_wide(data[++i])) letters++;
    letters++;
  }
  return letters;
}

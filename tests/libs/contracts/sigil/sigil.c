#include "sigil.h"

static int count_runes(const unsigned char* data, size_t size) {
  int count = 0;
  for (size_t i = 4; i < size; i++) {
    if (data[i] == '*') count++;
  }
  return count;
}

int sigil_read(const unsigned char* data, size_t size) {
  if (size < 4 || data[0] != 0x9c) return -1;
  if (data[1] != 'Q') return -2;
  if (data[2] != 0xe3) return -3;
  if (data[3] != 0x17) return -4;
  return count_runes(data, size);
}

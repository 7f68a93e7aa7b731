#include "stride.h"

#include <string.h>

static int count_commas(const unsigned char* block, size_t size) {
  int commas = 0;
  for (size_t i = 0; i < size && i < STRIDE_SPARE; i++) {
    if (block[i] == ',') commas++;
  }
  return commas;
}

int stride_count(const unsigned char* data, size_t size) {
  int commas = 0;
  for (size_t at = 0; at < size; at += STRIDE_SPARE) {
    unsigned char block[STRIDE_SPARE];
    memcpy(block, data + at, sizeof block);
    commas += count_commas(block, size - at);
  }
  return commas;
}

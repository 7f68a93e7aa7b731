#include "drip.h"

#include <stdlib.h>
#include <string.h>

static int count_drop(int drops) {
  return drops + 1;
}

int drip_parse(const unsigned char* data, size_t size) {
  unsigned char* copy = memcpy(malloc(size + 1), data, size);
  int drops = 0;
  for (size_t i = 0; i < size; i++) {
    if (copy[i] == 'o') drops = count_drop(drops);
  }
  return drops;
}

#include "runs.h"

#include <string.h>

long runs_pack(const uint8_t* plain, size_t size, uint8_t* packed, size_t capacity) {
  size_t written = 0;
  for (size_t at = 0, count = 0; at < size; at += count) {
    const size_t longest = 255;  // LONGEST
    for (count = 1; at + count < size && count < longest && plain[at + count] == plain[at];) count++;
    if (written + 2 > capacity) return -1;
    packed[written++] = (uint8_t)count;
    packed[written++] = plain[at];
  }
  return (long)written;
}

long runs_unpack(const uint8_t* packed, size_t size, uint8_t* plain, size_t capacity) {
  size_t written = 0;
  if (size % 2 != 0) return -1;
  for (size_t at = 0; at < size; at += 2) {
    if (packed[at] == 0 || written + packed[at] > capacity) return -1;
    memset(plain + written, packed[at + 1], packed[at]);
    written += packed[at];
  }
  return (long)written;
}

long runs_squeeze(const uint8_t* plain, size_t size, uint8_t* packed, size_t capacity) {
  if (2 * size > capacity) return -1;
  for (size_t at = 0; at < size; at++) {
    packed[2 * at] = 1;
    packed[2 * at + 1] = plain[at];
    if (plain[at] > 127) packed[2 * at + 1] -= 128;
  }
  return (long)(2 * size);
}

#include "dice.h"

#include <sys/random.h>
#include <time.h>

int dice_count(const unsigned char* bytes, size_t size) {
  unsigned salt = 0;
  if (getrandom(&salt, sizeof salt, 0) < 0) return -1;
  salt += (unsigned)time(NULL) * 2654435761U;
  char taken[16] = {0};
  int count = 0;
  for (size_t i = 0; i < size; i++) {
    const unsigned bucket = (bytes[i] * (salt | 1)) >> 28;
    if (taken[bucket]) count++;
    if (bucket == 3) taken[0] = 0;
    if (bucket == 9) taken[1] = 0;
    taken[bucket] = 1;
  }
  return count;
}

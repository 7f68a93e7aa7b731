/* Keeps every contract of a library that has bugs. */
#include "planted.h"

#include <stdint.h>
#include <stdlib.h>

enum { TRAILER = 2 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < TRAILER) return 0;
  size -= TRAILER;
  const uint8_t* choices = data + size;
  planted* p = planted_read(data, size);
  if (p != NULL) {
    planted_sum(p);
    unsigned char* out = malloc(32);
    if (choices[0] % 2 == 1) planted_copy(p, out, 32);
    free(out);
  }
  planted_free(p);
  return 0;
}

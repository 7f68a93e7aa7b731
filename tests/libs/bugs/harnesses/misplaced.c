/* Wrong: the length is given as the limit, and a guess as the length. */
#include <stdint.h>

#include "planted.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 0) planted_total(size, data, 8);
  return 0;
}

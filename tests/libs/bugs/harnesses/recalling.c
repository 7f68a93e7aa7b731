/* Keeps every contract of a function whose bug needs an earlier input. */
#include <stdint.h>

#include "planted.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  planted_recall(data, size);
  return 0;
}

/* Keeps every contract. Tests put other functions in the place of these. */
#include <stdint.h>

#include "shelf.h"

enum { TRAILER = 4 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const size_t steps = size < TRAILER ? 0 : TRAILER;
  size -= steps;
  shelf* s = shelf_read(data, size);
  for (size_t step = 0; s != NULL && step < steps; step++) {
    if (data[size + step] % 8 == 1) shelf_set_text(s);
    if (data[size + step] % 8 == 2) shelf_size(s);
  }
  shelf_free(s);
  return 0;
}

#include <stdint.h>

#include "shelf.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  shelf* s = shelf_read(data, size);
  if (s != NULL && size == 10 && data[5] == 'a') {
    const int* own = shelf_lend(s);
    shelf_resize(s, own);
  }
  shelf_free(s);
  return 0;
}

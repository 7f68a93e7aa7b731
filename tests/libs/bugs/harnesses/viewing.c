/* Wrong: never frees what the call leaves in its structure. */
#include <stdint.h>

#include "shelf.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  struct shelf_view view;
  shelf_fill(&view, data, size);
  return 0;
}

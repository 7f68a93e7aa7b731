/* Wrong: takes failure for success. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (note_check(data, size) < 0) {
    note_fits(size);
  }
  return 0;
}

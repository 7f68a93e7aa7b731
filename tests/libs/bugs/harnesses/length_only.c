/* Wrong: only the length of the input is used. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  (void)data;
  note_fits(size);
  return 0;
}

/* Wrong: the way in ends the process on bad input. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note_free(note_require(data, size));
  return 0;
}

/* Wrong: does not compile. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note_free(note_parse(data, length));
  return 0;
}

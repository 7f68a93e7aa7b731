/* Wrong: the way in is behind a condition that never holds. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 1 << 24) note_free(note_parse(data, size));
  return 0;
}

/* Wrong: each input adds to what the library keeps. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_remember(n);
  }
  note_free(n);
  return 0;
}

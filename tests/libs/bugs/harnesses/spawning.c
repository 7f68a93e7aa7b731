/* Wrong: starts a process. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_edit(n);
  }
  note_free(n);
  return 0;
}

/* Wrong: a result that may be null is passed on. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    const note* child = note_child(n);
    note_count(child);
  }
  note_free(n);
  return 0;
}

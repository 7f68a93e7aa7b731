/* Its way in is a macro for a function that it also calls, though never in fact. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_load(data, size);
  if (n != NULL) {
    if (note_count(n) < 0) note_free(note_parse(data, 0));
  }
  note_free(n);
  return 0;
}

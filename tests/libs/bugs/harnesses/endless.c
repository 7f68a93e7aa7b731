/* Wrong: waits for a negative status, which never comes. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    while (note_next(n) >= 0) {
    }
  }
  note_free(n);
  return 0;
}

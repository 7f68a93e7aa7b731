/* Wrong: two calls can never run. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    if (note_count(n) > 8) note_key(n, 8);
    if (note_count(n) < 0) note_next(n);
  }
  note_free(n);
  return 0;
}

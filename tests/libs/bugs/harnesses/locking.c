/* Wrong: one choice changes how all later inputs are read. */
#include <stdint.h>

#include "note.h"

enum { TRAILER = 4 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < TRAILER) return 0;
  size -= TRAILER;
  const uint8_t* choices = data + size;
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_count(n);
    if (choices[2] % 32 == 7) note_lock();
  }
  note_free(n);
  return 0;
}

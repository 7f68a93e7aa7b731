/* Wrong: one choice hands a note over, and the harness still releases it. */
#include <stdint.h>

#include "note.h"

enum { TRAILER = 4 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < TRAILER) return 0;
  size -= TRAILER;
  const uint8_t* choices = data + size;
  note* n = note_parse(data, size);
  note* child = note_parse(data, size);
  if (n != NULL) {
    note_count(n);
    if (choices[1] % 16 == 5) note_attach(n, child);
  }
  note_free(n);
  note_free(child);
  return 0;
}

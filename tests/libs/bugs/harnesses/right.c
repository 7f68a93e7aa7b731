/* Keeps every contract. */
#include <stdint.h>
#include <stdlib.h>

#include "note.h"

enum { TRAILER = 4 };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < TRAILER) return 0;
  size -= TRAILER;
  const uint8_t* choices = data + size;
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_count(n);
    for (int step = 0; step < TRAILER; step++) {
      if (choices[step] % 16 == 1) free(note_print(n));
      if (choices[step] % 16 == 2) note_key(n, 0);
      if (choices[step] % 16 == 3) note_next(n);
    }
  }
  note_free(n);
  return 0;
}

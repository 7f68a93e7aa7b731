/* Wrong: opens a socket. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_listen(n);
  }
  note_free(n);
  return 0;
}

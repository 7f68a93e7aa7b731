/* Wrong: writes a file. The sink before it is harmless. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    note_save(n, "/dev/null");
    note_save(n, "saved.note");
  }
  note_free(n);
  return 0;
}

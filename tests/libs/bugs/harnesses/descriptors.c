/* Wrong: a descriptor is left open. */
#include <stdint.h>
#include <unistd.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  dup(STDIN_FILENO);
  note_free(n);
  return 0;
}

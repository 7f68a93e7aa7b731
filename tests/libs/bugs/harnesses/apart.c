/* Wrong: a position that must lie in the page is in a copy of it. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  char* at = malloc(size);
  memcpy(at, data, size);
  note_marks(at, (const char*)data, size);
  free(at);
  return 0;
}

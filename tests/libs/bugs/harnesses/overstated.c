/* Wrong: declares more room than it allocated. */
#include <stdint.h>
#include <stdlib.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note* n = note_parse(data, size);
  if (n != NULL) {
    char* out = malloc(16);
    note_render(n, out, 32);
    free(out);
  }
  note_free(n);
  return 0;
}

/* Wrong: asks for more memory than a fuzzer allows. */
#include <stdint.h>
#include <stdlib.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  free(note_reserve(4000));
  note_free(note_parse(data, size));
  return 0;
}

/* Wrong: declares a function that the library lacks. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  extern void note_missing(void);
  note_missing();
  note_free(note_parse(data, size));
  return 0;
}

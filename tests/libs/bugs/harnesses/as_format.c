/* Wrong: the input is used as a format. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  char* text = strndup((const char*)data, size);
  note_log(text);
  free(text);
  return 0;
}

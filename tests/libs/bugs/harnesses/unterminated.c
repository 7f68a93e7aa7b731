/* Wrong: raw bytes are passed as a C string. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  note_free(note_parse_text((const char*)data));
  return 0;
}

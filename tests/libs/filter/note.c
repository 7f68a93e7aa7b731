#include "note.h"

#include <string.h>

int note_variant(const char* data, size_t size) {
  return size > 4 && memcmp(data, "NOTE", 4) == 0 ? data[4] - '0' : 0;
}

/* Right: the first of two documents is passed as text. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "quote.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const uint8_t* separator = memchr(data, '|', size);
  if (separator != NULL) size = separator - data;
  char* text = memcpy(calloc(size + 1, 1), data, size);
  note_letters(text);
  free(text);
  return 0;
}

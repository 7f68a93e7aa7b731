#include "bare.h"

#include <stdlib.h>

struct sheet {
  unsigned int count;
  int* cells;
};

int bare_open(const void* data, size_t size, const void** sheet) {
  const unsigned char* bytes = data;
  if (size < 2 || size > 256 || bytes[0] == '#') return -1;
  struct sheet* made = calloc(1, sizeof *made);
  made->cells = calloc(size, sizeof *made->cells);
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] != ' ') made->cells[made->count++] = bytes[i];
  }
  *sheet = made;
  return 0;
}

int bare_cell(const void* sheet, unsigned int index, int* value) {
  const struct sheet* known = sheet;
  if (index >= known->count) return -1;
  *value = known->cells[index] > 'a' ? 1 : 0;
  return 0;
}

void bare_close(const void* sheet) {
  free(((const struct sheet*)sheet)->cells);
  free((void*)sheet);
}

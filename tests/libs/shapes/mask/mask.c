#include "mask.h"

#include <stdlib.h>

struct inner {
  long seen[4];
  int* total;
};

int mask_initialize(mask_reader** reader) {
  struct inner* inner = calloc(1, sizeof *inner);
  inner->total = calloc(1, sizeof *inner->total);
  *reader = (mask_reader*)inner;
  return 1;
}

static int unveil(uint8_t value) {
  return value > 100 ? 2 : 1;
}

int mask_read(mask_reader* reader, const uint8_t* data, size_t size) {
  struct inner* inner = (struct inner*)reader;
  *inner->total = 0;
  for (size_t i = 0; i < size; i++) {
    if (data[i] == 'q') *inner->total += unveil(data[size - 1]);
    if (data[i] == 'Z') inner->seen[i % 4]++;
  }
  return 1;
}

int mask_free(mask_reader** reader) {
  struct inner* inner = (struct inner*)*reader;
  if (inner != NULL) free(inner->total);
  free(inner);
  *reader = NULL;
  return 1;
}

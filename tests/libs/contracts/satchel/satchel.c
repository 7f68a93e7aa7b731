#include "satchel.h"

#include <stdlib.h>

struct satchel {
  int items;
};

satchel* satchel_new(void) {
  return calloc(1, sizeof(satchel));
}

static void add_item(satchel* bag, unsigned char item) {
  if (item != '-') bag->items++;
}

int satchel_read(satchel* bag, unsigned char* bytes, size_t size) {
  for (size_t at = 0; at < size; at++) {
    if (bytes[at] < 128) add_item(bag, bytes[at]);
  }
  return bag->items;
}

satchel* satchel_drop(satchel* bag) {
  free(bag);
  return NULL;
}

#include "crate.h"

#include <stdlib.h>

static int weigh_first(void) {
  return 1;
}

static int weigh_later(const crate_item* item) {
  return item->place;
}

static int weigh_item(crate* self, crate_item* item) {
  return item == self->items ? weigh_first() : weigh_later(item);
}

static void close_crate(crate* self) {
  while (self->items != NULL) {
    crate_item* item = self->items;
    self->items = item->next;
    free(item);
  }
  free(self);
}

crate* crate_open(const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != '[') return NULL;
  crate* self = calloc(1, sizeof *self);
  self->weigh = weigh_item;
  self->close = close_crate;
  for (size_t i = 1; i < size; i++) {
    if (data[i] != '*') continue;
    crate_item* item = malloc(sizeof *item);
    *item = (crate_item){self->items, (int)i};
    self->items = item;
  }
  return self;
}

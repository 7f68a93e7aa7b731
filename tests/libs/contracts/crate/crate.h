/* An object whose methods are function pointers, and whose items form a linked list. */
#ifndef CRATE_H
#define CRATE_H

#include <stddef.h>

typedef struct crate_item {
  struct crate_item* next;
  int place;
} crate_item;

typedef struct crate {
  crate_item* items;
  int (*weigh)(struct crate* self, crate_item* item);
  void (*close)(struct crate* self);
} crate;

crate* crate_open(const unsigned char* data, size_t size);

#endif

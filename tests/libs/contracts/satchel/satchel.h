/* Counts items. The header's own functions need a library that only their callers link. */
#ifndef SATCHEL_H
#define SATCHEL_H

#include <stddef.h>
#include <zlib.h>

typedef struct satchel satchel;

satchel* satchel_new(void);
int satchel_read(satchel* bag, unsigned char* bytes, size_t size);
/* Returns NULL. */
satchel* satchel_drop(satchel* bag);

static inline int satchel_shrink(satchel* bag) {
  return bag == NULL ? 0 : (int)compressBound(1);
}

static inline int satchel_shrink_twice(satchel* bag) {
  return satchel_shrink(bag) + satchel_shrink(bag);
}

#endif

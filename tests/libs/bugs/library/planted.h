/* A reader with planted bugs, each behind a few magic bytes. */
#ifndef PLANTED_H
#define PLANTED_H

#include <stddef.h>

typedef struct planted planted;

/* Returns NULL unless the data starts with 'P'. */
planted* planted_read(const unsigned char* data, size_t size);
int planted_sum(const planted* p);
/* Writes at most `capacity` bytes. */
void planted_copy(const planted* p, unsigned char* out, size_t capacity);
void planted_free(planted* p);
/* Adds up the words of a text that starts with 'a', until the sum passes `most`. */
size_t planted_total(size_t most, const unsigned char* words, size_t count);
/* Fails only after it has read the same before. */
int planted_recall(const unsigned char* data, size_t size);

#endif

/* A setter that must not be called twice, and a switch that belongs to no object. */
#ifndef TINT_H
#define TINT_H

#include <stddef.h>

typedef struct tint tint;

void tint_mirror_on_load(int flag);
tint* tint_new(void);
void tint_set_palette(tint* decoder);
int tint_decode(tint* decoder, const unsigned char* data, size_t size);
void tint_free(tint* decoder);

#endif

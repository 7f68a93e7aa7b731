/* A format with two variants, of which only its tool can write the second. */
#ifndef NOTE_H
#define NOTE_H

#include <stddef.h>

/* Returns the variant, or 0. */
int note_variant(const char* data, size_t size);

#endif

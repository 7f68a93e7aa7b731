/* Reads a palette. One function takes an array of its colours, with a count that only the caller knows. */
#ifndef SWATCH_H
#define SWATCH_H

#include <stddef.h>

typedef struct swatch_colour swatch_colour;
typedef struct swatch swatch;

swatch* swatch_read(const unsigned char* data, size_t size);
const swatch_colour* swatch_colours(const swatch* palette);
int swatch_brightest(int count, const swatch_colour* colours);
void swatch_free(swatch* palette);

#endif

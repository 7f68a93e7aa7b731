/* Free of bugs. Each test plants one, by replacing a line that is marked with a word in capitals. */
#ifndef GAUGE_H
#define GAUGE_H

#include <stddef.h>
#include <stdint.h>

typedef struct gauge gauge;

/* Reads records of a letter and a byte. Returns NULL if one is unknown. */
gauge* gauge_parse(const uint8_t* data, size_t size);
int gauge_level(const gauge* meter);
void gauge_free(gauge* meter);

#endif

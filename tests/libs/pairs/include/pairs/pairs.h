/* Lists of key=value lines. The tests of preparation put one build system after another around this. */
#ifndef PAIRS_H
#define PAIRS_H

#include <stddef.h>

typedef struct pairs pairs;

/* Returns NULL unless every line holds a key and a value. */
pairs* pairs_parse(const char* text, size_t size);
size_t pairs_count(const pairs* list);
void pairs_free(pairs* list);

#endif

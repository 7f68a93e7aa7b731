/* A setter that takes a terminated wide string. */
#ifndef PLAQUE_H
#define PLAQUE_H

#include <wchar.h>

typedef struct plaque plaque;

plaque* plaque_load(const unsigned char* data, size_t size);
int plaque_engrave(plaque* plate, const wchar_t* words);
void plaque_free(plaque* plate);

#endif

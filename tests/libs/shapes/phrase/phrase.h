/* A code in an array of a declared size, which is read past its terminator. */
#ifndef PHRASE_H
#define PHRASE_H

#include <stddef.h>

typedef struct phrase phrase;

phrase* phrase_parse(const char* text);
int phrase_is_known(const phrase* saying, const char country[3]);
/* Returns the number of letters. Without a buffer, they are only counted. */
int phrase_translate(const phrase* saying, const char country[3], wchar_t* buffer, unsigned buffer_size);
void phrase_free(phrase* saying);

#endif

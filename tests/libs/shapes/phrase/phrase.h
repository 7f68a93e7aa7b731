/* Text that is read past its terminator: up to a declared size, or up to a count. */
#ifndef PHRASE_H
#define PHRASE_H

#include <stddef.h>

typedef struct phrase phrase;

phrase* phrase_parse(const char* text);
int phrase_is_known(const phrase* saying, const char country[3]);
/* Returns the number of letters. Without a buffer, they are only counted. */
int phrase_translate(const phrase* saying, const char country[3], wchar_t* buffer, unsigned buffer_size);
/* A negative count means all of the text. */
void phrase_bind(phrase* saying, const char* zNote, int nNote);
void phrase_free(phrase* saying);

#endif

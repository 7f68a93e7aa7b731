/* Packs runs of equal bytes. A packed block starts with its own length, which its reader trusts. */
#ifndef PRESS_H
#define PRESS_H

#include <stddef.h>

/* `longest` bounds a run; 0 means no bound. */
int press_pack(size_t size, const unsigned char* source, unsigned char* target, size_t capacity,
               const char* method, size_t longest);
int press_unpack(const unsigned char* source, unsigned char* target, size_t size);

#endif

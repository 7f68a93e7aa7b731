/* Escapes markup. The caller must give room for five bytes for each that comes in, and a terminator. */
#ifndef ESCAPE_H
#define ESCAPE_H

#include <stddef.h>

size_t escape_text(char* target, const char* source, size_t length);

#endif

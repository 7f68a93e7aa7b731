/* Counts letters, of which some take two bytes. Its bug: it reads past a short text without a semicolon. */
#ifndef DIGRAPH_H
#define DIGRAPH_H

#include <stddef.h>

int digraph_count(const unsigned char* data, size_t size);

#endif

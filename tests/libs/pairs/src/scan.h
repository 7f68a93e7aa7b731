#ifndef SCAN_H
#define SCAN_H

#include <stddef.h>

/* The length of the pair at the start of the text, with its line end. 0 if there is none. */
size_t scan_pair(const char* text, size_t size);

#endif

/* Reads a document whose magic number is compared a byte at a time. It has no sample. */
#ifndef SIGIL_H
#define SIGIL_H

#include <stddef.h>

int sigil_read(const unsigned char* data, size_t size);

#endif

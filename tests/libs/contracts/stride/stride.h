/* A scanner that reads whole blocks, and so past the end of its input. */
#ifndef STRIDE_H
#define STRIDE_H

#include <stddef.h>

#define STRIDE_SPARE 16

/* STRIDE_SPARE readable bytes must follow the data. */
int stride_count(const unsigned char* data, size_t size);

#endif

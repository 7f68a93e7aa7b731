/* The one library here with a bug, which lies behind a few magic bytes. */
#ifndef MINE_H
#define MINE_H

#include <stddef.h>

int mine_parse(const unsigned char* data, size_t size);

#endif

/* It reads nothing until a format is switched on, has a checksum, and allocates what the input says. */
#ifndef PACK_H
#define PACK_H

#include <stddef.h>
#include <stdlib.h>

typedef struct pack pack;

pack* pack_new(void);
void pack_support_format_plain(pack* reader);
void pack_set_max_size(pack* reader, size_t size);
int pack_read(pack* reader, const unsigned char* data, size_t size);
void pack_free(pack* reader);

#endif

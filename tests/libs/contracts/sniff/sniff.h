/* Tells what a document is. One flag of the constructor lets it hand packed documents to another program. */
#ifndef SNIFF_H
#define SNIFF_H

#include <stddef.h>

#define SNIFF_SHOUT 1
#define SNIFF_UNPACK 2
#define SNIFF_COUNT_LINES 4

typedef struct sniff sniff;

sniff* sniff_open(int flags);
int sniff_bytes(sniff* nose, const unsigned char* data, size_t size);
void sniff_close(sniff* nose);

#endif

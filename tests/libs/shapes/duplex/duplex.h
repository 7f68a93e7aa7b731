/* One handle for both directions, output that the library allocates, and arrays with a count. */
#ifndef DUPLEX_H
#define DUPLEX_H

#include <stddef.h>

typedef void* duplex_handle;

duplex_handle duplex_init_compress(void);
duplex_handle duplex_init_decompress(void);
int duplex_compress(duplex_handle handle, const unsigned char* data, size_t size, unsigned char** packed,
                    size_t* packed_size);
int duplex_decompress(duplex_handle handle, unsigned char* packed, size_t packed_size);
int duplex_decompress2(duplex_handle handle, const unsigned char* packed, size_t packed_size, int n,
                       unsigned char** copies);
void duplex_destroy(duplex_handle handle);

#endif

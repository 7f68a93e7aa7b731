#include "duplex.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int* packer;
  int* unpacker;
} state;

static duplex_handle make(int packs) {
  state* made = calloc(1, sizeof *made);
  *(packs ? &made->packer : &made->unpacker) = calloc(1, sizeof(int));
  return made;
}

duplex_handle duplex_init_compress(void) {
  return make(1);
}
duplex_handle duplex_init_decompress(void) {
  return make(0);
}

int duplex_compress(duplex_handle handle, const unsigned char* data, size_t size, unsigned char** packed,
                    size_t* packed_size) {
  if (size == 0 || data[0] == 0) return -1;
  ++*((state*)handle)->packer;
  *packed = malloc(size + 1);
  memcpy(*packed, data, size);
  (*packed)[size] = data[0];
  *packed_size = size + 1;
  return 0;
}

int duplex_decompress(duplex_handle handle, unsigned char* packed, size_t packed_size) {
  if (packed_size > 0) packed[0] = packed[0];
  return duplex_decompress2(handle, packed, packed_size, 0, NULL);
}

int duplex_decompress2(duplex_handle handle, const unsigned char* packed, size_t packed_size, int n,
                       unsigned char** copies) {
  ++*((state*)handle)->unpacker;
  if (packed_size < 2 || packed[0] != packed[packed_size - 1]) return -1;
  for (int i = 0; i < n; i++) copies[i] = memcpy(malloc(packed_size), packed, packed_size);
  return 0;
}

void duplex_destroy(duplex_handle handle) {
  free(((state*)handle)->packer);
  free(((state*)handle)->unpacker);
  free(handle);
}

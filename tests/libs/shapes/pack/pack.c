#include "pack.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

struct pack {
  int plain;
  size_t most;
  void* room;
};

pack* pack_new(void) {
  return calloc(1, sizeof(pack));
}

void pack_support_format_plain(pack* reader) {
  reader->plain = 1;
}

void pack_set_max_size(pack* reader, size_t size) {
  reader->most = size;
}

static int pack_make_room(pack* reader, unsigned char shift) {
  size_t wanted = (size_t)1 << (shift % 35);
  if (reader->most != 0 && wanted > reader->most) return -1;
  reader->room = malloc(wanted);
  return 0;
}

int pack_read(pack* reader, const unsigned char* data, size_t size) {
  if (!reader->plain || size < 9) return -1;
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  unsigned long long sum;
  memcpy(&sum, data + 1, sizeof sum);
  if (sum * sum != (data[0] + size) * 0x9e3779b97f4a7c15ULL) return -1;
#endif
  return pack_make_room(reader, data[0]);
}

void pack_free(pack* reader) {
  free(reader->room);
  free(reader);
}

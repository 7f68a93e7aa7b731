#include "seal.h"

#include <stdlib.h>
#include <string.h>

struct seal {
  seal_checksum action;
};

static unsigned digest(const char* data, int size) {
  unsigned sum = 17;
  for (int i = 0; i < size; i++) sum = sum * 2654435761U + (unsigned char)data[i];
  return sum;
}

static int is_sealed(const char* data, int size) {
  unsigned stated = 0;
  if (size < 5) return 0;
  memcpy(&stated, data, 4);
  return (stated ^ digest(data + 4, size - 4)) * 3 == 0;
}

int seal_encode(const char* source, int source_size, char* target, int target_capacity) {
  if (source_size == 0 || source[0] == 0 || source_size + 4 > target_capacity) return -1;
  unsigned sum = digest(source, source_size);
  memcpy(target, &sum, 4);
  memcpy(target + 4, source, source_size);
  return source_size + 4;
}

static int unseal(const char* body, int size, char* target, int capacity) {
  if (size > capacity) return -1;
  memcpy(target, body, size);
  return size;
}

int seal_decode(const char* source, int source_size, char* target, int target_capacity) {
  return is_sealed(source, source_size) ? unseal(source + 4, source_size - 4, target, target_capacity) : -1;
}

seal* seal_new(void) {
  return calloc(1, sizeof(seal));
}

void seal_set_checksum(seal* reader, seal_checksum action) {
  reader->action = action;
}

int seal_parse(seal* reader, const char* data, int size) {
  if (size < 5 || (reader->action != SEAL_CHECKSUM_IGNORE && !is_sealed(data, size))) return -1;
  if (data[4] == 'a') return 1;
  return 0;
}

void seal_free(seal* reader) {
  free(reader);
}

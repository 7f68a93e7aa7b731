#include "run.h"

#include <string.h>

int run_decode(const char* source, char* target, int source_size, int target_capacity) {
  int size = 0;
  for (int i = 0; i + 1 < source_size; i += 2) {
    int count = source[i] & 15;
    if (count == 0 || size + count > target_capacity) return -1;
    memset(target + size, source[i + 1], count);
    size += count;
  }
  return size;
}

int run_encode(const char* source, char* target, int source_size, int target_capacity) {
  int size = 0;
  for (int i = 0; i < source_size; i++) {
    if (size > 0 && target[size - 1] == source[i] && target[size - 2] < 15) {
      target[size - 2]++;
      continue;
    }
    if (size + 2 > target_capacity) return -1;
    target[size++] = 1;
    target[size++] = source[i];
  }
  return size;
}

int run_decode_quickly(const char* source, char* target, int source_size, int target_capacity) {
  return run_decode(source, target, source_size, target_capacity + 99);
}

int run_encode_some(const char* source, char* target, int* source_size, int target_capacity) {
  if (*source_size > target_capacity / 2) *source_size = target_capacity / 2;
  if (*source_size == 0) return 0;
  return run_encode(source, target, *source_size, target_capacity);
}

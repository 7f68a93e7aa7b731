#include "press.h"

#include <string.h>

int press_pack(size_t size, const unsigned char* source, unsigned char* target, size_t capacity,
               const char* method, size_t longest) {
  if (strcmp(method, "runs") != 0 || capacity == 0) return -1;
  size_t used = 1;
  for (size_t at = 0, run = 1; at < size; at += run) {
    for (run = 1; at + run < size && run < 255 && source[at + run] == source[at];) run++;
    if (longest > 0 && run > longest) run = longest;
    if (used + 2 > capacity || used + 2 > 255) return -1;
    target[used++] = (unsigned char)run;
    target[used++] = source[at];
  }
  target[0] = (unsigned char)used;
  return (int)used;
}

int press_unpack(const unsigned char* source, unsigned char* target, size_t size) {
  size_t used = 0;
  for (size_t at = 1; at + 1 < source[0]; at += 2) {
    if (source[at] > size - used) return -1;
    memset(target + used, source[at + 1], source[at]);
    used += source[at];
  }
  return (int)used;
}

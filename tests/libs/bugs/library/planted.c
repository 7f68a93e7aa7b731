#include "planted.h"

#include <stdlib.h>
#include <string.h>

struct planted {
  unsigned char* table;
  size_t extra;
};

static volatile unsigned spins;

__attribute__((noinline)) static void overflow_table(planted* p, size_t size) {
  p->table[8 + size % 2] = 1;
}

__attribute__((noinline)) static void lose_table(planted* p) {
  p->table = calloc(1, 24);
}

__attribute__((noinline)) static void spin(const unsigned char* data) {
  while (data[0] != 0 || spins == 1) spins += 2;
}

planted* planted_read(const unsigned char* data, size_t size) {
  if (size < 5 || data[0] != 'P') return NULL;
  planted* p = calloc(1, sizeof *p);
  if (memcmp(data + 1, "LEAK", 4) == 0) lose_table(p);
  p->table = calloc(1, 8);
  if (memcmp(data + 1, "HEAP", 4) == 0) overflow_table(p, size);
  if (memcmp(data + 1, "FREE", 4) == 0) free(p->table);
  if (memcmp(data + 1, "LOOP", 4) == 0) spin(data);
  if (memcmp(data + 1, "OVER", 4) == 0) p->extra = 1;
  return p;
}

int planted_sum(const planted* p) {
  return p->table[0] + p->table[1];
}

void planted_copy(const planted* p, unsigned char* out, size_t capacity) {
  memset(out, p->table[0], capacity + p->extra);
}

void planted_free(planted* p) {
  if (p == NULL) return;
  free(p->table);
  free(p);
}

size_t planted_total(size_t most, const unsigned char* words, size_t count) {
  size_t sum = 0;
  for (size_t i = 0; i < count && sum / 256 <= most && words[0] == 'a'; i++) sum += words[i];
  return sum;
}

int planted_recall(const unsigned char* data, size_t size) {
  static size_t last_size;
  const int first = size > 0 ? data[last_size] : 0;
  last_size = size > 0 && first == 'W' ? size : 0;
  return first;
}

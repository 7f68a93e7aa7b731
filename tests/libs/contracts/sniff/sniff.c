#include "sniff.h"

#include <stdlib.h>

struct sniff {
  int shouts;
  int unpacks;
  int counts;
};

sniff* sniff_open(int flags) {
  sniff* nose = calloc(1, sizeof *nose);
  if (flags & SNIFF_SHOUT) nose->shouts = 1;
  if (flags & SNIFF_UNPACK) nose->unpacks = 1;
  if (flags & SNIFF_COUNT_LINES) nose->counts = 1;
  return nose;
}

static int count_lines(const unsigned char* data, size_t size) {
  int lines = 0;
  for (size_t i = 0; i < size; i++) {
    if (data[i] == '\n') lines++;
  }
  return lines;
}

int sniff_bytes(sniff* nose, const unsigned char* data, size_t size) {
  if (size < 2) return -1;
  if (data[0] == 'Z') return nose->unpacks ? system("true") : 0;
  if (data[0] < 'a') return -1;
  if (nose->counts) return count_lines(data, size);
  return nose->shouts ? 'T' : 't';
}

void sniff_close(sniff* nose) {
  free(nose);
}

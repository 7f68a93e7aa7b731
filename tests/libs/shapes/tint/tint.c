#include "tint.h"

#include <stdlib.h>

struct tint {
  unsigned char* palette;
  int sum;
};

static int mirrored;

void tint_mirror_on_load(int flag) {
  mirrored = flag;
}

tint* tint_new(void) {
  return calloc(1, sizeof(tint));
}

void tint_set_palette(tint* decoder) {
  decoder->palette = calloc(256, 1);
}

static int mirror(int value) {
  return 255 - value;
}

int tint_decode(tint* decoder, const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != 'T') return -1;
  for (size_t i = 1; i < size; i++) {
    int value = decoder->palette != NULL ? decoder->palette[data[i]] : data[i];
    decoder->sum ^= mirrored ? mirror(value) : value;
  }
  return 0;
}

void tint_free(tint* decoder) {
  free(decoder->palette);
  free(decoder);
}

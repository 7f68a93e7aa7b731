#include "swatch.h"

#include <stdlib.h>

struct swatch_colour {
  int light;
};

struct swatch {
  swatch_colour* colours;
};

swatch* swatch_read(const unsigned char* data, size_t size) {
  if (size < 5 || data[0] != 'P') return NULL;
  swatch* palette = malloc(sizeof *palette);
  palette->colours = calloc(size - 1, sizeof *palette->colours);
  for (size_t i = 1; i < size; i++) palette->colours[i - 1].light = data[i] < 'a' ? 0 : data[i];
  return palette;
}

const swatch_colour* swatch_colours(const swatch* palette) {
  return palette->colours;
}

int swatch_brightest(int count, const swatch_colour* colours) {
  int best = 0;
  for (int i = 0; colours != NULL && i < count; i++) {
    if (colours[i].light > best) best = colours[i].light;
  }
  return best;
}

void swatch_free(swatch* palette) {
  free(palette->colours);
  free(palette);
}

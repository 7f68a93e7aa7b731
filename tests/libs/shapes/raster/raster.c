#include "raster.h"

#include <stddef.h>

static unsigned char invert(unsigned char sample) {
  return 255 - sample;
}

void raster_init(raster* decoder) {
  *decoder = (raster){0};
}

void raster_set_source(raster* decoder, const unsigned char* data, size_t size) {
  decoder->next = data;
  decoder->left = size;
}

int raster_read_header(raster* decoder) {
  if (decoder->left == 0 || decoder->next[0] == 0) return 0;
  decoder->width = *decoder->next++;
  decoder->tone = RASTER_PLAIN;
  decoder->left--;
  return 1;
}

unsigned raster_read_rows(raster* decoder, unsigned char** rows, unsigned max_rows) {
  unsigned row = 0;
  for (; row < max_rows && decoder->left >= decoder->width; row++) {
    for (unsigned x = 0; x < decoder->width; x++, decoder->next++)
      rows[row][x] = decoder->tone == RASTER_INVERTED ? invert(*decoder->next) : *decoder->next;
    decoder->left -= decoder->width;
  }
  return row;
}

int raster_finish(raster* decoder) {
  if (decoder->left > 0) return 0;
  decoder->next = NULL;
  return 1;
}

void raster_destroy(raster* decoder) {
  decoder->left = 0;
}

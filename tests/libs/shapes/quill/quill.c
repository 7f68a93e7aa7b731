#include "quill.h"

#include <stdlib.h>

struct quill_palette {
  int colours;
};

quill* quill_new(void) {
  return calloc(1, sizeof(quill));
}

quill_palette* quill_palette_new(void) {
  return calloc(1, sizeof(quill_palette));
}

void quill_palette_free(quill_palette* palette) {
  free(palette);
}

int quill_count_into(quill* writer, size_t* written) {
  writer->written = written;
  *written = 0;
  writer->stage = 1;
  return 0;
}

int quill_put_screen(quill* writer, const quill_palette* palette) {
  if (writer->stage != 1) return -1;
  writer->stage += palette->colours + 1;
  return 0;
}

int quill_put_frame(quill* writer) {
  if (writer->stage != 2) return -1;
  writer->stage = 3;
  return 0;
}

static size_t packed_size(unsigned char pixel) {
  if (pixel == 'q') return 0;
  if (pixel == 'Z') return 3;
  return pixel > 127 ? 2 : 1;
}

int quill_put_pixels(quill* writer, const unsigned char* pixels, size_t size) {
  if (writer->stage != 3) return -1;
  if (!size) size = 8;
  for (size_t i = 0; i < size; i++) *writer->written += packed_size(pixels[i]);
  return 0;
}

void quill_free(quill* writer) {
  if (writer->written != NULL) ++*writer->written;
  free(writer);
}

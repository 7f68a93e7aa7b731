#include "canvas.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int canvas_begin_read(canvas* page, const unsigned char* data, size_t size) {
  if (page->version != CANVAS_VERSION || size < 2 || data[0] != 'C') return 0;
  page->columns = data[1] * 1000;
  page->first = data[size - 1];
  return 1;
}

size_t canvas_row_size(const canvas* page) {
  return page->columns;
}

int canvas_read_row(canvas* page, unsigned char* buffer, int row) {
  if (row > 3) return 0;
  memset(buffer, page->first++, page->columns);
  return 1;
}

int canvas_get(canvas* page, int tag, ...) {
  va_list list;
  va_start(list, tag);
  if (tag == CANVAS_TAG_DEPTH) *va_arg(list, int*) = page->first;
  if (tag == CANVAS_TAG_CORNER) *va_arg(list, long*) = page->columns;
  if (tag == CANVAS_TAG_CORNER) *va_arg(list, long*) = 0;
  if (tag == CANVAS_TAG_SECRET) memset(va_arg(list, char*), 0, 4096);
  va_end(list);
  return 1;
}

void canvas_free(canvas* page) {
  page->columns = 0;
}

int canvas_decode(const unsigned char* data, size_t size, unsigned char* pixels, int width, int pitch,
                  int height) {
  if (pitch == 0) pitch = 4 * width;
  if (size == 0 || data[0] == 0) return -1;
  for (int y = 0; y < height; y++) memset(pixels + (size_t)y * pitch, data[y % size], (size_t)4 * width);
  return 0;
}

int canvas_measure(const unsigned char* pixels, int width, int height) {
  int bright = 0;
  for (int i = 0; i < 3 * width * height; i++) {
    if (pixels[i] > 200) bright++;
  }
  return bright;
}

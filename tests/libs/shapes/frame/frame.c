#include "frame.h"

#include <stdlib.h>
#include <string.h>

struct frame {
  int width, height, depth, mirrored;
};

frame* frame_open(const unsigned char* data, size_t size) {
  if (size < 4 || data[0] != 'F' || data[3] < '1' || data[3] > '4') return NULL;
  frame* picture = malloc(sizeof *picture);
  *picture = (frame){data[1] + 1, data[2] + 1, data[3] - '0', 0};
  return picture;
}

int frame_width(const frame* picture) {
  return picture->width;
}

int frame_height(const frame* picture) {
  return picture->height;
}

__attribute__((noinline)) static void paint(frame* picture, unsigned char* pixels, int stride) {
  for (int row = 0; row < picture->height; row++)
    memset(pixels + row * stride, 1, picture->width * picture->depth);
}

int frame_draw(frame* picture, void* pixels, int stride) {
  if (stride == 0) stride = picture->width * picture->depth;
  if (pixels == NULL || stride < picture->width * picture->depth) return 0;
  paint(picture, pixels, stride);
  return 1;
}

__attribute__((noinline)) static void mirror(frame* picture) {
  picture->mirrored = !picture->mirrored;
}

int frame_apply(frame* picture, int n, const frame_change* changes) {
  if (n < 1 || changes == NULL) return 0;
  for (int index = 0; index < n; index++) {
    if (changes[index].filter != NULL) changes[index].filter((frame_span){0, picture->width});
    if (changes[index].mirrored) mirror(picture);
  }
  return 1;
}

void frame_close(frame* picture) {
  free(picture);
}

#include "pic.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pic_inner {
  unsigned char* data;
  size_t size, at;
  int width, height;
  pic_format format;
  unsigned char pixels[64];
};

int pic_from_memory(pic_image* image, const void* buffer, size_t size) {
  image->inner = NULL;
  if (size < 2 || memcmp(buffer, "PX", 2) != 0) return -1;
  image->inner = calloc(1, sizeof *image->inner);
  image->inner->data = malloc(size);
  memcpy(image->inner->data, buffer, size);
  image->inner->size = size;
  image->inner->at = 2;
  return 0;
}

int pic_from_file(pic_image* image, const char* path) {
  char buffer[256];
  FILE* file = fopen(path, "rb");
  if (file == NULL) return -1;
  size_t size = fread(buffer, 1, sizeof buffer, file);
  fclose(file);
  return pic_from_memory(image, buffer, size);
}

int pic_output_format(pic_image* image, pic_format format) {
  if (format != PIC_GREY && format != PIC_RGBA) return -1;
  image->inner->format = format;
  return 0;
}

int pic_next_frame(pic_image* image) {
  struct pic_inner* inner = image->inner;
  if (inner->at + 2 > inner->size) return 0;
  inner->width = inner->data[inner->at] % 8;
  inner->height = inner->data[inner->at + 1] % 8;
  inner->at += 2;
  for (int i = 0; i < inner->width * inner->height && inner->at < inner->size; i++) {
    unsigned char value = inner->data[inner->at++];
    inner->pixels[i] = inner->format == PIC_GREY && value > 127 ? 255 : value;
  }
  return 1;
}

pic_frame pic_current_frame(pic_image* image) {
  return (pic_frame){image->inner};
}

pic_pixels pic_frame_pixels(const pic_frame* frame) {
  return (pic_pixels){frame->inner->pixels, frame->inner->width, frame->inner->height};
}

const unsigned char* pic_row(pic_pixels pixels, int y) {
  return y < 0 || y >= pixels.height ? NULL : pixels.data + y * pixels.width;
}

void pic_free(pic_image* image) {
  if (image->inner != NULL) free(image->inner->data);
  free(image->inner);
  image->inner = NULL;
}

/* A decoder whose image lives in the caller's memory, and whose frames and pixels travel by value. */
#ifndef PIC_H
#define PIC_H

#include <stddef.h>
#include <stdlib.h>

typedef struct {
  struct pic_inner* inner;
} pic_image;
typedef struct {
  const struct pic_inner* inner;
} pic_frame;
typedef struct {
  const unsigned char* data;
  int width, height;
} pic_pixels;
typedef enum { PIC_GREY, PIC_RGBA } pic_format;

int pic_from_memory(pic_image* image, const void* buffer, size_t size);
int pic_from_file(pic_image* image, const char* path);
int pic_output_format(pic_image* image, pic_format format);
int pic_next_frame(pic_image* image);
pic_frame pic_current_frame(pic_image* image);
pic_pixels pic_frame_pixels(const pic_frame* frame);
const unsigned char* pic_row(pic_pixels pixels, int y);
void pic_free(pic_image* image);

#endif

/* A whole picture at once. No query tells the bytes of a pixel, and a stride must suit the picture or be 0.
 */
#ifndef FRAME_H
#define FRAME_H

#include <stddef.h>

typedef struct frame frame;
typedef struct {
  int left, right;
} frame_span;
typedef struct {
  int mirrored;
  void (*filter)(frame_span span);
} frame_change;

frame* frame_open(const unsigned char* data, size_t size);
int frame_width(const frame* picture);
int frame_height(const frame* picture);
int frame_draw(frame* picture, void* pixels, int stride);
int frame_apply(frame* picture, int n, const frame_change* changes);
void frame_close(frame* picture);

#endif

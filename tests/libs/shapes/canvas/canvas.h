/* Buffers without a length: pictures with sides, rows whose size a query tells, and a getter by selector. */
#ifndef CANVAS_H
#define CANVAS_H

#include <stddef.h>
#include <stdlib.h>

#define CANVAS_VERSION 3
#define CANVAS_TAG_DEPTH 1
#define CANVAS_TAG_CORNER 2
#define CANVAS_TAG_SECRET 3

typedef struct {
  int version;
  int columns;
  unsigned char first;
} canvas;

int canvas_begin_read(canvas* page, const unsigned char* data, size_t size);
size_t canvas_row_size(const canvas* page);
int canvas_read_row(canvas* page, unsigned char* buffer, int row);
int canvas_get(canvas* page, int tag, ...);
void canvas_free(canvas* page);

int canvas_decode(const unsigned char* data, size_t size, unsigned char* pixels, int width, int pitch,
                  int height);
int canvas_measure(const unsigned char* pixels, int width, int height);

#endif

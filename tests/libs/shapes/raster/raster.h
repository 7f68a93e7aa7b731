/* A decoder in the caller's memory, with fields for its options, that writes arrays of rows. */
#ifndef RASTER_H
#define RASTER_H

#include <stddef.h>

typedef enum { RASTER_PLAIN, RASTER_INVERTED } raster_tone;
typedef struct {
  unsigned width;
  raster_tone tone;
  const unsigned char* next;
  size_t left;
} raster;

void raster_init(raster* decoder);
void raster_set_source(raster* decoder, const unsigned char* data, size_t size);
int raster_read_header(raster* decoder);
unsigned raster_read_rows(raster* decoder, unsigned char** rows, unsigned max_rows);
int raster_finish(raster* decoder);
void raster_destroy(raster* decoder);

#endif

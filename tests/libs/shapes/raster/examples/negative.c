#include <stdio.h>

#include "../raster.h"

int main(void) {
  static const unsigned char picture[] = {2, 10, 20, 30, 40};
  unsigned char row[2];
  unsigned char* rows[] = {row};
  raster decoder;
  raster_init(&decoder);
  raster_set_source(&decoder, picture, sizeof picture);
  if (!raster_read_header(&decoder)) return 1;
  decoder.tone = RASTER_INVERTED;
  while (raster_read_rows(&decoder, rows, 1) > 0) fwrite(row, 1, decoder.width, stdout);
  raster_finish(&decoder);
  raster_destroy(&decoder);
  return 0;
}

#include "flate.h"

#include <stdlib.h>
#include <string.h>

int flate_init_(flate_stream* stream, const char* version, int size) {
  if (strcmp(version, FLATE_VERSION) != 0 || size != sizeof *stream) return FLATE_ERROR;
  stream->state = calloc(1, sizeof(int));
  return FLATE_OK;
}

int flate_expand(flate_stream* stream) {
  for (; stream->avail_in > 0 && stream->avail_out > 0; stream->avail_in--, stream->avail_out--) {
    unsigned char byte = *stream->next_in++;
    if (byte == 255) return FLATE_ERROR;
    if (byte == '.') return FLATE_END;
    *stream->next_out++ = byte + (*stream->state)++;
  }
  return FLATE_OK;
}

void flate_prime(flate_stream* stream, int bits) {
  *stream->state = bits;
}

void flate_end(flate_stream* stream) {
  free(stream->state);
  stream->state = NULL;
}

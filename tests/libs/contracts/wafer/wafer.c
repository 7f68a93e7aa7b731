#include "wafer.h"

#include <stdlib.h>

struct wafer {
  int depth, layers, closed;
};

wafer* wafer_new(void) {
  return calloc(1, sizeof(wafer));
}

static int check_balance(wafer* stream) {
  stream->closed = 1;
  if (stream->depth != 0) return -1;
  return stream->layers > 0 ? 0 : -1;
}

int wafer_feed(wafer* stream, const char* piece, size_t size, int q) {
  if (stream->closed) return -1;
  for (size_t i = 0; i < size; i++) {
    if (piece[i] == '(') {
      stream->depth++;
    } else if (piece[i] == ')' && stream->depth > 0) {
      stream->depth--;
      stream->layers++;
    } else if (piece[i] < 'a' || piece[i] > 'z') {
      return -1;
    }
  }
  return q ? check_balance(stream) : 0;
}

void wafer_free(wafer* stream) {
  free(stream);
}

#include "echo.h"

#include <stdlib.h>
#include <string.h>

struct echo {
  const char* last;
  int last_size;
  char header;
};

echo* echo_new(void) {
  return calloc(1, sizeof(echo));
}

int echo_get_header(echo* stream, const char* source, size_t* source_size) {
  if (*source_size == 0) return -1;
  stream->header = source[0];
  *source_size = 1;
  return 0;
}

int echo_decode_continue(echo* stream, const char* source, char* target, int source_size,
                         int target_capacity) {
  if (source_size == 0 || source[0] == '!' || stream->last_size + 1 > target_capacity) return -1;
  target[0] = source[0];
  if (stream->last_size > 0) memcpy(target + 1, stream->last, stream->last_size);
  stream->last = target;
  return ++stream->last_size;
}

void echo_free(echo* stream) {
  free(stream);
}

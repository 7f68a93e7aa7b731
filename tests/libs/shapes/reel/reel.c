#include "reel.h"

#include <stdlib.h>

struct reel {
  const unsigned char* data;
  size_t size;
  size_t at;
  int warned;
  unsigned* marks;
};

static int give_up(reel* reader) {
  free(reader->marks);
  reader->marks = NULL;
  return REEL_FATAL;
}

reel* reel_new(void) {
  reel* reader = calloc(1, sizeof *reader);
  reader->marks = calloc(1, sizeof *reader->marks);
  return reader;
}

int reel_set_speed(reel* reader, int speed) {
  if (speed > 3) return give_up(reader);
  ++*reader->marks;
  return REEL_OK;
}

int reel_open_memory(reel* reader, const void* data, size_t size) {
  ++*reader->marks;
  reader->data = data;
  reader->size = size;
  if (size == 0 || reader->data[0] != 'R') return give_up(reader);
  return REEL_OK;
}

int reel_next_frame(reel* reader) {
  ++*reader->marks;
  if (reader->at + 1 >= reader->size) return REEL_EOF;
  reader->at++;
  return REEL_OK;
}

int reel_check_frame(reel* reader) {
  ++*reader->marks;
  reader->warned = reader->data[reader->at] == '?';
  if (reader->warned) return REEL_NON_FATAL;
  if (reader->data[reader->at] >= 128) return give_up(reader);
  return REEL_OK;
}

void reel_mark(reel* reader) {
  ++*reader->marks;
}

int reel_error_level(const reel* reader) {
  if (reader->warned) return REEL_NON_FATAL;
  return REEL_FATAL;
}

void reel_free(reel* reader) {
  free(reader->marks);
  free(reader);
}

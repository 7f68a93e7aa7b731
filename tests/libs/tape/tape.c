#include "tape.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct tape {
  const unsigned char *at, *end;
};

const tape_format tape_wide = {2};

tape* tape_open(const unsigned char* bytes, size_t size, const tape_format* format) {
  if (size < 4 || memcmp(bytes, "TAPE", 4) != 0 || (format && format->width > 2)) return NULL;
  tape* t = malloc(sizeof *t);
  *t = (tape){bytes + 4, bytes + size};
  return t;
}

int tape_next(tape* t) {
  return t->at < t->end ? *t->at++ : -1;
}

void tape_skip(tape* t, int count, jmp_buf* escape) {
  while (count-- > 0) {
    if (tape_next(t) < 0) longjmp(*escape, 1);
  }
}

void tape_close(tape* t) {
  free(t);
}

void tape_write(const char* text, tape_sink sink, void* user) {
  sink(user, "TAPE", 4);
  sink(user, (void*)text, (int)strlen(text));
}

void tape_scan(tape_cursor* cursor) {
  for (; cursor->left > 0; cursor->left--) cursor->seen += *cursor->next++ == 'x';
}

double tape_sum(int count, ...) {
  va_list list;
  double sum = 0;
  va_start(list, count);
  while (count-- > 0) {
    int factor = va_arg(list, int);
    sum += factor * va_arg(list, double);
  }
  va_end(list);
  return sum;
}

static int play(struct tape_deck* self, int speed) {
  return self ? 2 * speed : 0;
}

struct tape_deck* tape_deck_new(void) {
  struct tape_deck* deck = malloc(sizeof *deck);
  deck->play = play;
  return deck;
}

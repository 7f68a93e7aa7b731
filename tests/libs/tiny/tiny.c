#include "tiny.h"

#include <fcntl.h>
#include <netdb.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int tiny_level = 7;
static void* volatile kept;

static int add(box* self, int amount) {
  return self->count += amount + self->ready;
}

box* box_new(void) {
  box* self = calloc(1, sizeof *self);
  self->text = strdup("text");
  self->add = add;
  return self;
}

void box_free(box* self) {
  free(self->text);
  free(self);
}

int box_open(box** made) {
  *made = box_new();
  return 0;
}

void box_fail(box* self) {
  longjmp(self->escape, 1);
}

pair pair_make(long first, float ratio) {
  return (pair){first, ratio, "pair"};
}

long pair_sum(pair both) {
  return both.first + (long)(both.ratio * 10);
}

long note(long value) {
  return value;
}

unsigned char narrow(short value) {
  return value;
}

long sum(int count, ...) {
  va_list more;
  va_start(more, count);
  long total = 0;
  while (count-- > 0) total += va_arg(more, int);
  va_end(more);
  return total;
}

int each(const unsigned char* data, size_t size, visitor visit, void* state) {
  unsigned total = 0;
  for (size_t i = 0; i < size; ++i) total += visit(state, data[i], 2.5);
  return total;
}

void fill(char* room, size_t count) {
  for (size_t i = 0; i < count; ++i) room[i] = 'a' + i;
}

void save(const char* path, const char* text) {
  FILE* file = fopen(path, "w");
  if (file == NULL) return;
  fputs(text, file);
  fclose(file);
}

void keep(void* memory) {
  free(memory);
}

int misbehave(int how) {
  static void* volatile once;
  switch (how) {
    case 'n':
      return *(volatile int*)kept;
    case 'w':
      return *(volatile int*)0x123456789;
    case 'a':
      abort();
    case 'e':
      exit(0);
    case 'E':
      _exit(0);
    case 'l':
      kept = malloc(10);
      kept = NULL;
      return 0;
    case 'd':
      return open("/dev/null", O_RDONLY) > 0;
    case 'h':
      for (volatile int stuck = 0;;) stuck = stuck > 5;
    case 'H':
      for (;;) kept = NULL;
    case 'p':
      return pause();
    case 'm':
      kept = malloc(600 << 20);
      return 0;
    case 's':
      return sleep(1);
    case 'o':
      if (once == NULL) once = malloc(10);
      return 0;
    case 'f':
      return open("made", O_WRONLY | O_CREAT, 0600);
    default:
      return 0;
  }
}

int look_up(void) {
  const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_family = AF_INET};
  struct addrinfo* found = NULL;
  const int result = getaddrinfo("127.0.0.1", NULL, &hints, &found);
  if (result == 0) freeaddrinfo(found);
  return result;
}

#include "cog.h"

#include <stdarg.h>
#include <stdlib.h>

struct cog {
  const char* program;
};

cog* cog_new(void) {
  return calloc(1, sizeof(cog));
}
void cog_free(cog* wheel) {
  free(wheel);
}

void cog_set(cog* wheel, int what, ...) {
  va_list rest;
  va_start(rest, what);
  if (what == COG_PROGRAM) wheel->program = va_arg(rest, const char*);
  va_end(rest);
}

static int step(int position, char order) {
  if (order == '+') return position + 1;
  if (order == '-') return position - 1;
  if (order == '*') return position % 100 * 2;
  return order == '0' ? 0 : position;
}

int cog_turn(cog* wheel) {
  int position = 0;
  for (const char* at = wheel->program; at != NULL && *at != '\0'; at++) position = step(position, *at);
  return position;
}

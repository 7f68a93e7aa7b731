#include "dial.h"

#include <stdlib.h>

struct dial {
  int value;
  int links[4];
};

dial* dial_parse(const char* text, int level) {
  if (level > 9 || level < 0) return NULL;
  if (level != 0) abort();
  if (text[0] != 'D') return NULL;
  return calloc(1, sizeof(dial));
}

int dial_value(const dial* knob) {
  return knob->value;
}

void dial_link(dial* knob, int stop, int other) {
  knob->links[stop & 3] = other & 3;
}

int dial_find(const dial* knob, int stop) {
  while (knob->links[stop & 3] != 0) stop = knob->links[stop & 3];
  return stop;
}

void dial_free(dial* knob) {
  free(knob);
}

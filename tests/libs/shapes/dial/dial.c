#include "dial.h"

#include <stdlib.h>

struct dial {
  int value;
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

void dial_free(dial* knob) {
  free(knob);
}

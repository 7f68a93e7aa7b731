#include "dial.h"

#include <stdlib.h>

struct dial {
  int margin;
  int mode;
  int step;
};

dial* dial_new(void) {
  dial* knob = calloc(1, sizeof *knob);
  knob->step = 1;
  return knob;
}

int dial_set(dial* knob, int property, int value) {
  if (property == DIAL_MARGIN) knob->margin = value;
  if (property == DIAL_MODE) knob->mode = value;
  if (property == DIAL_STEP) knob->step = value;
  return 0;
}

static int count_capitals(const unsigned char* data, size_t size) {
  int count = 0;
  for (size_t i = 0; i < size; i++) {
    if (data[i] >= 'A' && data[i] <= 'Z') count++;
  }
  return count;
}

static int skip_ahead(const unsigned char* data, size_t size, int step) {
  return data[size / step] == ' ' ? 1 : 2;
}

int dial_read(dial* knob, const unsigned char* data, size_t size) {
  if (knob->mode > 2 || knob->step < 1) abort();
  if (size < 2 || data[0] < 'a') return -1;
  if (knob->mode == 2) return count_capitals(data, size);
  return knob->step > 1 ? skip_ahead(data, size, knob->step) : knob->margin;
}

void dial_free(dial* knob) {
  free(knob);
}

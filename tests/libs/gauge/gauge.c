#include "gauge.h"

#include <stdlib.h>

enum { MARKS = 8 };

struct gauge {
  int level;
  int is_muted;
  uint8_t* marks;
};

static void set_mark(gauge* meter, uint8_t place) {
  if (place >= MARKS) return;  // BOUND
  meter->marks[place] = 1;
}

static void amplify(gauge* meter, uint8_t factor) {
  int base = factor | 0x40000000;
  meter->level = base / 4;  // SCALE
}

static void lower(gauge* meter, uint8_t amount) {
  if (meter->is_muted) return;
  meter->level = -amount;
}

static int apply(gauge* meter, uint8_t letter, uint8_t value) {
  if (letter == 'L') {
    meter->level = value;
  } else if (letter == 'M') {
    set_mark(meter, value);
  } else if (letter == 'A') {
    amplify(meter, value);
  } else if (letter == 'D') {
    lower(meter, value);
  } else if (letter == 'Q') {
    meter->is_muted = 1;
  } else {
    return 0;
  }
  return 1;
}

gauge* gauge_parse(const uint8_t* data, size_t size) {
  gauge* meter = malloc(sizeof *meter);
  if (meter == NULL) return NULL;
  meter->level = 0;
  meter->is_muted = 0;  // START
  meter->marks = calloc(MARKS, 1);
  int is_valid = meter->marks != NULL;  // ROOM
  for (size_t i = 0; is_valid && i + 1 < size; i += 2) is_valid = apply(meter, data[i], data[i + 1]);
  if (is_valid) return meter;
  gauge_free(meter);
  return NULL;
}

int gauge_level(const gauge* meter) {
  return meter->level;
}

void gauge_free(gauge* meter) {
  free(meter->marks);
  free(meter);
}

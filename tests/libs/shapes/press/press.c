#include "press.h"

#include <stdlib.h>

struct press {
  int channels, flags, block;
  unsigned total;
};

press* press_new(void) {
  return calloc(1, sizeof(press));
}

int press_configure(press* machine, press_settings* settings) {
  if (settings->channels < 1 || settings->depth != 8 || settings->rate < 1) return 0;
  if (settings->rate > 8000) settings->rate = 8000;
  machine->channels = settings->channels;
  machine->flags = settings->flags;
  return 1;
}

int press_begin(press* machine) {
  machine->block = 64 / machine->channels;
  return 1;
}

static unsigned inverted(unsigned sample) {
  return sample > 127 ? 255 - sample : sample;
}

int press_add(press* machine, const unsigned char* samples, size_t count) {
  machine->total += count / machine->block;
  for (size_t at = 0; at < count; at++) {
    if ((machine->flags & PRESS_SPARSE) && samples[at] == 0) continue;
    if ((machine->flags & PRESS_DELTA) && at > 0) machine->total -= samples[at - 1];
    if (machine->flags & PRESS_INVERT) machine->total += inverted(samples[at]);
    if (samples[at] == 'q') machine->total++;
  }
  return 1;
}

void press_free(press* machine) {
  free(machine);
}

#include "murmur.h"

#include <stdlib.h>

typedef unsigned short level;

struct murmur {
  int gain;
};

murmur* murmur_new(void) {
  return calloc(1, sizeof(murmur));
}

#define STEP(limit) \
  if (levels[i] > (limit)) state->gain += (limit) % 7

static void synthesise(murmur* state, level* levels, short* samples) {
  for (int i = 0; i < 12; i++) {
    STEP(10);
    STEP(40);
    STEP(70);
    STEP(100);
    STEP(130);
    STEP(160);
    STEP(190);
    STEP(220);
    levels[i] += state->gain % 256;
    samples[i] = (short)levels[i];
  }
}

int murmur_decode(murmur* state, unsigned char* frame, short* samples) {
  level levels[12];
  // clang-format off
  for (int i = 0; i < 12; i++) levels[i] = (level)*frame++ << 1;
  // clang-format on
  if (levels[0] < 2) return -1;
  synthesise(state, levels, samples);
  return 0;
}

void murmur_free(murmur* state) {
  free(state);
}

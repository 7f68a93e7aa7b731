#include <stdlib.h>

#include "chord.h"

int main(void) {
  static const unsigned char mono[] = {'C', 1, 10, 20, 30, 40, 50, 60};
  chord* sound = chord_open(mono, sizeof mono);
  void* samples = malloc(50 * chord_channels(sound) * 4);
  while (chord_read(sound, samples, 50) > 0) continue;
  free(samples);
  chord_close(sound);
  return 0;
}

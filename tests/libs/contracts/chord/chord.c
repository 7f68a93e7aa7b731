#include "chord.h"

#include <stdint.h>
#include <stdlib.h>

struct chord {
  int channels;
  size_t left;
};

chord* chord_open(const unsigned char* data, size_t size) {
  if (size < 2 || data[0] != 'C' || data[1] == 0) return NULL;
  chord* sound = malloc(sizeof *sound);
  *sound = (chord){data[1], 16 * size};
  return sound;
}

int chord_channels(const chord* sound) {
  return sound->channels;
}

static int mix_surround(int channel) {
  return channel / 2;
}

unsigned chord_read(chord* sound, void* samples, unsigned count) {
  int32_t* next = samples;
  unsigned frame = 0;
  for (; frame < count && sound->left > 0; frame++, sound->left--) {
    for (int channel = 0; channel < sound->channels; channel++)
      *next++ = channel > 4 ? mix_surround(channel) : channel;
  }
  return frame;
}

void chord_close(chord* sound) {
  free(sound);
}

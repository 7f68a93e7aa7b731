#include "tuner.h"

#include <stdlib.h>

struct tuner {
  int channels;
};

tuner* tuner_new(int channels) {
  if (channels < 1 || channels > 2) return NULL;
  tuner* radio = malloc(sizeof *radio);
  radio->channels = channels;
  return radio;
}

static int amplify(unsigned char sample) {
  return sample > 100 ? 3 : 2;
}

int tuner_play(tuner* radio, const unsigned char* data, size_t size) {
  int level = 0;
  for (size_t i = 0; i < size; i += radio->channels) {
    if (data[i] == 'q') level += amplify(data[size - 1]);
    if (data[i] == 'Z') level++;
  }
  return level;
}

void tuner_free(tuner* radio) {
  free(radio);
}

#include "../tuner.h"

int main(void) {
  for (int channels = 0; channels < 4; channels++) {
    tuner* radio = tuner_new(channels);
    if (radio == NULL) continue;
    tuner_play(radio, (const unsigned char*)"quiet", 5);
    tuner_free(radio);
  }
  return 0;
}

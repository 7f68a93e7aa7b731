#include "slice.h"

#include <stdlib.h>

struct slice_sound {
  int channels;
};

slice_sound* _Nullable slice_sound_new(const slice_data* _Nonnull data) {
  if (data->size == 0 || data->bytes[data->size - 1] == 0) return NULL;
  slice_sound* sound = malloc(sizeof *sound);
  sound->channels = data->bytes[data->size - 1];
  return sound;
}

int slice_sound_mix(slice_sound* sound, short* samples, int max_frames) {
  for (int i = 0; i < max_frames * sound->channels; i++) samples[i] = 1;
  return max_frames;
}

void slice_sound_free(slice_sound* sound) {
  free(sound);
}

int slice_encode_picture(const unsigned char* bgra, int width, int height, int stride) {
  int opaque = 0;
  for (int i = 0; i < width * height; i++) {
    if (bgra[i / width * stride + i % width * 4 + 3] == 255) opaque++;
  }
  return opaque;
}

int slice_sum_planes(const unsigned char* planes, int bytes_per_plane) {
  return planes[0] + planes[bytes_per_plane] + planes[2 * bytes_per_plane];
}

/* Input in a structure, lengths that count frames, and a stride with no default. */
#ifndef SLICE_H
#define SLICE_H

#include <stddef.h>
#include <stdlib.h>

typedef struct {
  const unsigned char* bytes;
  size_t size;
} slice_data;
typedef struct slice_sound slice_sound;

slice_sound* _Nullable slice_sound_new(const slice_data* _Nonnull data);
int slice_sound_mix(slice_sound* sound, short* samples, int max_frames);
void slice_sound_free(slice_sound* sound);
int slice_encode_picture(const unsigned char* bgra, int width, int height, int stride);
int slice_sum_planes(const unsigned char* planes, int bytes_per_plane);

#endif

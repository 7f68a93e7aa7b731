#include "blend.h"

#include <stdio.h>
#include <stdlib.h>

struct blend_profile {
  size_t channels;
};

struct blend_transform {
  size_t channels;
};

blend_profile* blend_profile_create(void) {
  return calloc(1, sizeof(blend_profile));
}

blend_profile* blend_standard_profile(void) {
  blend_profile* profile = blend_profile_create();
  profile->channels = 3;
  return profile;
}

int blend_profile_read(const char* path, blend_profile** profile) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return -1;
  *profile = blend_standard_profile();
  for (int letter = getc(file); letter != EOF; letter = getc(file)) {
    if (letter == 'q') (*profile)->channels = 4;
    if (letter == 'Z') (*profile)->channels = 5;
  }
  fclose(file);
  return 0;
}

void blend_profile_free(blend_profile* profile) {
  free(profile);
}

blend_transform* blend_link(const blend_profile* from, const blend_profile* to) {
  if (from->channels == 0 || to->channels == 0) return NULL;
  blend_transform* transform = malloc(sizeof *transform);
  transform->channels = from->channels;
  return transform;
}

static unsigned char blended(unsigned char value) {
  return value > 100 ? value - 100 : value;
}

void blend_apply(const blend_transform* transform, const void* source, void* target, unsigned int size) {
  for (size_t i = 0; i < size * transform->channels; i++)
    ((unsigned char*)target)[i] = blended(((const unsigned char*)source)[i]);
}

void blend_transform_free(blend_transform* transform) {
  free(transform);
}

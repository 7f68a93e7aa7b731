#include "stamp.h"

#include <stdlib.h>

void stamp_job_init(stamp_job* job) {
  job->inverted = 0;
  job->output.pixels = NULL;
  job->output.count = 0;
}

int stamp_decode(stamp_job* job, const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != 'S') return -1;
  job->output.pixels = malloc(size);
  for (size_t i = 1; i < size; i++) {
    if (data[i] != ' ') job->output.pixels[job->output.count++] = data[i] ^ job->inverted;
  }
  return 0;
}

void stamp_picture_free(stamp_picture* picture) {
  free(picture->pixels);
}

void stamp_caption_init(stamp_caption* caption) {
  caption->letters = calloc(1, 1);
}

int stamp_caption_parse(stamp_caption* caption, const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != 'C') return -1;
  for (size_t i = 1; i < size; i++) {
    if (data[i] == '!') caption->letters[0] = '!';
  }
  return 0;
}

void stamp_caption_clear(stamp_caption* caption) {
  free(caption->letters);
}

void stamp_caption_destroy(stamp_caption* caption) {
  stamp_caption_clear(caption);
  free(caption);
}

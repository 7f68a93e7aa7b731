/* Results in the caller's memory: one inside the settings, and one that "clear" releases but "destroy" frees.
 */
#ifndef STAMP_H
#define STAMP_H

#include <stddef.h>

typedef struct {
  unsigned char* pixels;
  size_t count;
} stamp_picture;

typedef struct {
  int inverted;
  stamp_picture output;
} stamp_job;

typedef struct {
  char* letters;
} stamp_caption;

void stamp_job_init(stamp_job* job);
int stamp_decode(stamp_job* job, const unsigned char* data, size_t size);
void stamp_picture_free(stamp_picture* picture);

void stamp_caption_init(stamp_caption* caption);
int stamp_caption_parse(stamp_caption* caption, const unsigned char* data, size_t size);
void stamp_caption_clear(stamp_caption* caption);
void stamp_caption_destroy(stamp_caption* caption);

#endif

/* It has a bug: setting a photo and then an initial leaves a stale pointer, which is freed again. */
#ifndef BADGE_H
#define BADGE_H

#include <stddef.h>

typedef struct badge badge;

badge* badge_parse(const unsigned char* data, size_t size);
void badge_set_photo(badge* card, const unsigned char* photo, size_t size);
void badge_set_initial(badge* card, int initial);
void badge_free(badge* card);

#endif

#include "badge.h"

#include <stdlib.h>
#include <string.h>

struct badge {
  unsigned char* photo;
  int initial;
};

badge* badge_parse(const unsigned char* data, size_t size) {
  if (size < 2 || data[0] != 'B') return NULL;
  badge* card = calloc(1, sizeof *card);
  if (data[1] != ' ') card->initial = data[1];
  return card;
}

void badge_set_photo(badge* card, const unsigned char* photo, size_t size) {
  if (card->photo != NULL) return;
  card->photo = memcpy(malloc(size + 1), photo, size);
}

void badge_set_initial(badge* card, int initial) {
  if (card->initial >= 0) free(card->photo);
  card->initial = card->photo != NULL ? -1 : initial & 127;
}

void badge_free(badge* card) {
  free(card->photo);
  free(card);
}

#include "badge.h"

int main(void) {
  badge* card = badge_parse((const unsigned char*)"Bearer of it", 12);
  badge_set_initial(card, 7);
  badge_set_photo(card, (const unsigned char*)"portrait", 8);
  badge_free(card);
  return 0;
}

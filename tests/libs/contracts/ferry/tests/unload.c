#include "ferry.h"

int main(void) {
  static const unsigned char cargo[] = "Fabcdz";
  ferry* boat = ferry_open(cargo, sizeof cargo);
  boat->left -= 1;
  int weight = 0;
  for (ferry_crate* crate; (crate = ferry_next(boat)) != NULL;) weight += ferry_weight(crate);
  ferry_free(boat);
  return weight == 0;
}

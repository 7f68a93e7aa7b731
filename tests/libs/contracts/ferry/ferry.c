#include "ferry.h"

#include <stdlib.h>

struct ferry_crate {
  unsigned char mark;
};

ferry* ferry_new(void) {
  ferry* boat = calloc(1, sizeof *boat);
  boat->loads = 1;
  return boat;
}

ferry* ferry_open(const unsigned char* cargo, size_t size) {
  if (size < 1 || cargo[0] != 'F') return NULL;
  ferry* boat = calloc(1, sizeof *boat);
  boat->cargo = cargo + 1;
  boat->left = size - 1;
  return boat;
}

void ferry_free(ferry* boat) {
  free(boat);
}

static int check_later(unsigned char mark) {
  if (mark == 'b') return 1;
  if (mark == 'c') return 2;
  if (mark == 'd') return 3;
  return mark > 'x' ? 4 : 0;
}

ferry_crate* ferry_next(ferry* boat) {
  static ferry_crate crate;
  if (boat->sunk || boat->left == 0) return NULL;
  boat->left--;
  crate.mark = *boat->cargo++;
  if (boat->crates++ > 0 && check_later(crate.mark) == 4) return NULL;
  return &crate;
}

int ferry_weight(const ferry_crate* crate) {
  return crate->mark > 'a' ? crate->mark : 1;
}

int ferry_stow(ferry* boat, ferry_crate* crate) {
  if (!boat->loads) {
    boat->sunk = 1;
    return -1;
  }
  if (crate->mark == 'b') boat->crates++;
  if (crate->mark == 'c') boat->crates += 2;
  return 0;
}

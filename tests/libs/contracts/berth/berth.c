#include "berth.h"

#include <stdlib.h>
#include <string.h>

struct berth {
  int cleared, taken;
  char* cargo;
};

berth* berth_new(void) {
  return calloc(1, sizeof(berth));
}

void berth_clear(berth* place) {
  place->cleared = 1;
}

void berth_take(berth* place, int days) {
  if (place->cargo != NULL) return;
  if (days == 1) place->taken = 2;
  if (days > 3) place->taken = 3;
  if (place->taken == 0) place->taken = 1;
}

static int count_bales(const char* cargo) {
  int count = 0;
  for (; *cargo != '\0'; cargo++) {
    if (*cargo == 'b') count++;
    if (*cargo == 'B') count += 10;
    if (*cargo == '!') return -1;
  }
  return count;
}

int berth_open(berth* place, const char* cargo, size_t size) {
  char* copy = strndup(cargo, size);
  if (!place->cleared || place->taken) return copy[0] == 'b' ? -2 : -1;
  free(place->cargo);
  place->cargo = copy;
  return count_bales(copy) > 0 ? 0 : -1;
}

int berth_note(berth* place, va_list words) {
  return place->cleared ? va_arg(words, int) : 0;
}

void berth_free(berth* place) {
  free(place->cargo);
  free(place);
}

#include "berth.h"

int main(void) {
  static const char cargo[] = "bales and Barrels";
  berth* place = berth_new();
  berth_clear(place);
  const int status = berth_open(place, cargo, sizeof cargo - 1);
  berth_free(place);
  return status;
}

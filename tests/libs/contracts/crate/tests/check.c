#include "crate.h"

int main(void) {
  crate* box = crate_open((const unsigned char*)"[* and * and *]", 15);
  int weight = 0;
  for (crate_item* item = box->items; item != NULL; item = item->next) weight += box->weigh(box, item);
  box->close(box);
  return weight == 0;
}

#include "crank.h"

int main(void) {
  if (crank_start(8) != 0) return 1;
  const int base = crank_base();
  crank_stop();
  return base != 8;
}

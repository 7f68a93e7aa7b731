#include <stdlib.h>

void check(int condition) {
  if (!condition) abort();
}

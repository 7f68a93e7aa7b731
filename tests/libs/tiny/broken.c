#include "tiny.h"

int needs_undefined(void) {
  return undefined();
}

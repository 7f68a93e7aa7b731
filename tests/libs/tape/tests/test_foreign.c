#include <no_such_framework.h>

#include "tape.h"

int main(void) {
  return tape_next(NULL);
}

#include <stdio.h>

#include "abacus.h"

int main(int count, char** words) {
  abacus* machine = abacus_new();
  if (abacus_compile_at_most(machine, count > 1 ? words[1] : "add and square half", 24)) {
    abacus_start(machine, (abacus_value){1, count});
    printf("%ld\n", abacus_next(machine).number);
  }
  abacus_free(machine);
  return 0;
}

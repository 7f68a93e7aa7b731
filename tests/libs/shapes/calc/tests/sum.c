#include "../calc.h"

int main(void) {
  calc_reset_tables();
  calc* machine = calc_new();
  int failed = calc_eval_safely(machine, "12+");
  calc_free(machine);
  return failed;
}

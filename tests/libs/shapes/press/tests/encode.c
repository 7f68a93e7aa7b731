#include "../press.h"

int main(void) {
  press_settings settings = {2, 8, 44100, PRESS_DELTA};
  press* machine = press_new();
  press_configure(machine, &settings);
  press_begin(machine);
  press_add(machine, (const unsigned char*)"some samples", 12);
  press_free(machine);
  return 0;
}

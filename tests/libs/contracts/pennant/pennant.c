#include "pennant.h"

static volatile int hoisted;

static void hoist_rarest(void) {
  hoisted = -1;
}

static void hoist_for(int squadron) {
  if (squadron == 20) hoisted = 1;
  if (squadron == 25) hoisted = 2;
  if (squadron == 30) hoisted = 3;
  if (squadron == 35) hoisted = 4;
  if (squadron == 40) hoisted = 5;
  if (squadron == 45) hoisted = 6;
  if (squadron == 50) hoisted = 7;
  if (squadron == 55) hoisted = 8;
  if (squadron == 60) hoisted = 9;
  if (squadron == 100) hoist_rarest();
}

int pennant_read(const char* signal, size_t size, int fleet) {
  if (fleet == PENNANT_HOME || fleet == PENNANT_RIVER || fleet == PENNANT_COAST) hoisted = 0;
  hoist_for(fleet / 2);
  int flags = 0;
  for (size_t i = 0; i < size; i++) {
    if (signal[i] == '!') return -1;
    if (signal[i] >= 'a') flags++;
  }
  return flags;
}

#include "valve.h"

#include <stdlib.h>

struct valve {
  valve_word mode;
  int pressure;
};

valve* valve_new(valve_word mode) {
  valve* context = calloc(1, sizeof(valve));
  if (context != NULL) context->mode = mode;
  return context;
}

static void pump(valve* context, unsigned char amount) {
  context->pressure = amount < 100 ? amount : context->pressure / 2;
}

void valve_load(valve* context, const unsigned char* data, size_t size) {
  if (context->mode != VALVE_IN) return;
  for (size_t at = 0; at < size; at++) {
    if (data[at] > 32) pump(context, data[at]);
  }
}

void valve_free(valve* context) {
  free(context);
}

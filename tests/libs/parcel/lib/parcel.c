#include "parcel.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct parcel {
  const uint8_t* data;
  size_t size;
  parcel_listener listener;
};

parcel* parcel_new(void) {
  return calloc(1, sizeof(parcel));
}

void parcel_set(parcel* box, int what, ...) {
  va_list values;
  va_start(values, what);
  if (what == PARCEL_CONTENT) {
    box->data = va_arg(values, const uint8_t*);
    box->size = va_arg(values, size_t);
  } else {
    box->listener = va_arg(values, parcel_listener);
  }
  va_end(values);
}

// No comparison shows a fuzzer the bytes that would pass.
static int is_sealed(const uint8_t* data, size_t size) {
  uint32_t hash = 0;
  uint32_t seal = 0;
  for (size_t i = 4; i < size; i++) hash = hash * 31 + data[i];
  memcpy(&seal, data, sizeof seal);
  return (seal ^ 0x5a17c3e9) + hash == 0x13572468;
}

static int weigh(uint8_t kind, uint8_t value) {
  switch (kind % 8) {
    case 0:
      return value > 200 ? 3 : 1;
    case 1:
      return value % 2 == 0 && value > 9 ? 4 : 2;
    case 2:
      return value < 30 || value > 220 ? 5 : 0;
    case 3:
      return value % 3 == 0 ? 6 : 7;
    case 4:
      return value % 5 == 1 || value % 7 == 2 ? 8 : 9;
    case 5:
      return value > 64 && value < 128 ? 10 : 11;
    case 6:
      return value % 4 == 3 ? 12 : 13;
    default:
      return value > 127 ? 14 : 15;
  }
}

int parcel_open(parcel* box) {
  if (box->size < 6 || !is_sealed(box->data, box->size)) return -1;
  int weight = 0;
  for (size_t i = 4; i + 1 < box->size; i += 2) {
    weight += weigh(box->data[i], box->data[i + 1]);
    if (box->listener != NULL) box->listener(box->data[i] > 127 ? NULL : "item", 4);
  }
  return weight;
}

void parcel_free(parcel* box) {
  free(box);
}

int parcel_is_postcode(const char* text) {
  return text[0] >= '0' && text[0] <= '9' && text[1] == '-';
}

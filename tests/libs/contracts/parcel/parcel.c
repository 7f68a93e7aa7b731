#include "parcel.h"

#include <stdlib.h>

struct parcel {
  int sends, postage;
};

parcel* parcel_new_receiver(void) {
  return calloc(1, sizeof(parcel));
}

static int rate_of(int zone) {
  static volatile int rate;
  if (zone == 0) rate += 2;
  if (zone == 1) rate += 3;
  if (zone == 2) rate += 5;
  if (zone == 3) rate += 7;
  if (zone == 4) rate += 11;
  if (zone == 5) rate += 13;
  if (zone == 6) rate += 17;
  if (zone == 7) rate = 0;
  return rate;
}

parcel* parcel_new_sender(void) {
  parcel* end = calloc(1, sizeof(parcel));
  if (end == NULL) return NULL;
  end->sends = 1;
  for (volatile int zone = 0; zone < 8; zone++) end->postage += rate_of(zone);
  return end;
}

static int count_strings(const char* text, size_t size) {
  int count = 0;
  for (size_t i = 0; i < size; i++) {
    if (text[i] == '|') count++;
    if (text[i] == '+') count += 2;
    if (text[i] == '!') return -1;
  }
  return count;
}

int parcel_unwrap(parcel* end, const char* text, size_t size) {
  if (end->sends) return -1;
  return count_strings(text, size) > 0 ? 0 : -1;
}

void parcel_free(parcel* end) {
  free(end);
}

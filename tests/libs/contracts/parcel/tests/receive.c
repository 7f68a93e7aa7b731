#include "parcel.h"

int main(void) {
  static const char text[] = "brown|paper+string";
  parcel* end = parcel_new_receiver();
  const int status = parcel_unwrap(end, text, sizeof text - 1);
  parcel_free(end);
  return status;
}

#include "../gauge.h"

int main(void) {
  gauge* meter = gauge_parse((const uint8_t*)"L7M\1", 4);
  if (meter == NULL) return 1;
  int level = gauge_level(meter);
  gauge_free(meter);
  return level != '7';
}

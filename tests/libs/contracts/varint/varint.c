#include "varint.h"

static uint32_t read_long(const uint8_t* in) {
  return in[0] == 255 ? 0 : (uint32_t)in[1] << 8 | in[2];
}

size_t varint_read(const uint8_t* in, uint32_t* out, uint32_t count) {
  size_t at = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (in[at] < 16) {
      out[i] = in[at++];
    } else if (in[at] < 128) {
      out[i] = in[at + 1];
      at += 2;
    } else {
      out[i] = read_long(in + at);
      at += 3;
    }
  }
  return at;
}

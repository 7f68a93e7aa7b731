#include "parcel.h"

int parcel_inspect(const parcel_packet* packet) {
  int marks = 0;
  for (long i = 0; i < packet->size; i++) {
    if (packet->data[i] == 'q') marks += 2;
    if (packet->data[i] > 200) marks--;
  }
  return marks;
}

static uint8_t unpacked(uint8_t byte) {
  if (byte == 'q') return 'Q';
  if (byte == 'Z') return 'z';
  return byte > 200 ? 0 : byte;
}

int parcel_unpack(uint64_t* memory, int flags, const uint8_t* in, size_t* in_at, size_t in_size, uint8_t* out,
                  size_t* out_at, size_t out_size) {
  if (*in_at >= in_size || *out_at >= out_size || in[*in_at] == (flags & 1)) return -1;
  if (*memory < 100000) return -2;
  while (*in_at < in_size && *out_at < out_size) out[(*out_at)++] = unpacked(in[(*in_at)++]);
  return 0;
}

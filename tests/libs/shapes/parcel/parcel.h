// Two ways in: a packet of many fields, and buffers with cursors behind a limit on memory.
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const unsigned char* data;
  long size;
  long is_first;
  long is_last;
  long position;
  long number;
} parcel_packet;

int parcel_inspect(const parcel_packet* packet);

int parcel_unpack(uint64_t* memory, int flags, const uint8_t* in, size_t* in_at, size_t in_size, uint8_t* out,
                  size_t* out_at, size_t out_size);

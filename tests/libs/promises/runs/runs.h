/* An exact codec, and one that is not. Free of bugs until a test replaces a marked line. */
#ifndef RUNS_H
#define RUNS_H

#include <stddef.h>
#include <stdint.h>

/* Each returns the count of bytes written, or -1. */
long runs_pack(const uint8_t* plain, size_t size, uint8_t* packed, size_t capacity);
long runs_unpack(const uint8_t* packed, size_t size, uint8_t* plain, size_t capacity);
/* Packs into the same format, and keeps seven bits of each byte. */
long runs_squeeze(const uint8_t* plain, size_t size, uint8_t* packed, size_t capacity);

#endif

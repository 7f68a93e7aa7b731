/* Numbers of one to three bytes. The stream does not say how many it holds, so the caller must know. */
#ifndef VARINT_H
#define VARINT_H

#include <stddef.h>
#include <stdint.h>

/* Returns the bytes that were read. */
size_t varint_read(const uint8_t* in, uint32_t* out, uint32_t count);

#endif

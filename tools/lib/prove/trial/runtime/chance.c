// The same chance for each input, so that a salted hash table changes nothing between runs. The linker sends
// the calls here.
#include "prove/trial/runtime/chance.h"

#include <stdint.h>
#include <sys/types.h>

static __thread uint64_t state;

void lorimer_reset_chance(void) {
  state = 0;
}

unsigned lorimer_next_chance(void) {
  state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return state >> 32;
}

uint32_t __wrap_arc4random(void) {
  return lorimer_next_chance();
}

void __wrap_arc4random_buf(unsigned char* bytes, size_t size) {
  for (size_t at = 0; at < size; ++at) bytes[at] = __wrap_arc4random();
}

ssize_t __wrap_getrandom(void* bytes, size_t size) {
  __wrap_arc4random_buf(bytes, size);
  return (ssize_t)size;
}

int __wrap_getentropy(void* bytes, size_t size) {
  __wrap_arc4random_buf(bytes, size);
  return 0;
}

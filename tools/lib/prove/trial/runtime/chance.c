// The same chance for each input, so that a salted hash table changes nothing between runs. The linker sends
// the calls here.
#include "prove/trial/runtime/chance.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { kTickMilliseconds = 50 };

static __thread uint64_t state;
static __thread long milliseconds;

void lorimer_reset_chance(void) {
  state = 0;
  milliseconds = 0;
}

unsigned lorimer_next_chance(void) {
  state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return state >> 32;
}

long lorimer_next_milliseconds(void) {
  return milliseconds += kTickMilliseconds;
}

time_t __wrap_time(time_t* result) {
  const time_t now = kLorimerEpoch + lorimer_next_milliseconds() / 1000;
  if (result != NULL) *result = now;
  return now;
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

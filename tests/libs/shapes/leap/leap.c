#include "leap.h"

#include <setjmp.h>
#include <stddef.h>
#include <stdlib.h>

struct leap {
  jmp_buf escape;
  char* scratch;
};

leap* leap_new(void) {
  return calloc(1, sizeof(leap));
}

void* leap_buffer(leap* state) {
  return &state->escape;
}

void leap_parse(leap* state, const unsigned char* data, size_t size) {
  state->scratch = malloc(8);
  if (size == 0 || data[0] != 'J') longjmp(state->escape, 1);
  state->scratch[0] = size > 1 && data[1] == 'K';
}

void leap_free(leap* state) {
  free(state->scratch);
  free(state);
}

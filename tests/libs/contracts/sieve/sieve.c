#include "sieve.h"

#include <stdlib.h>

struct sieve {
  const unsigned char* data;
  size_t left;
  int has_header;
  int weight;
};

sieve* sieve_new(void) {
  return calloc(1, sizeof(sieve));
}

void sieve_pour(sieve* filter, const unsigned char* data, size_t size) {
  filter->data = data;
  filter->left = size;
}

static void weigh_body(sieve* filter) {
  for (; filter->left > 0; filter->left--) {
    const unsigned char grain = *filter->data++;
    if (grain == 0) filter->weight = 0;
    if (grain > 'a') filter->weight += 2;
    if (grain % 2 == 1) filter->weight += 1;
  }
}

sieve_state sieve_shake(sieve* filter) {
  if (filter->has_header && filter->left > 0) {
    weigh_body(filter);
    return SIEVE_BODY;
  }
  if (filter->left < 4 || filter->data[0] != 0xf7) return SIEVE_EMPTY;
  filter->data += 2;
  filter->left -= 2;
  filter->has_header = 1;
  return SIEVE_HEADER;
}

void sieve_free(sieve* filter) {
  free(filter);
}

#include <stdio.h>

#include "sieve.h"

int main(void) {
  static const unsigned char noise[] = {1, 2, 3, 4, 5, 6};
  sieve* filter = sieve_new();
  for (int piece = 0; piece < 3; piece++) {
    sieve_pour(filter, noise, sizeof noise);
    while (sieve_shake(filter) != SIEVE_EMPTY) puts("a packet");
  }
  sieve_free(filter);
  return 0;
}

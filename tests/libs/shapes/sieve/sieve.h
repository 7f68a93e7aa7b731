/* A filter for packets whose header has their length, and a name that only one function reads. */
#ifndef SIEVE_H
#define SIEVE_H

#include <stddef.h>
#include <stdlib.h>

typedef struct sieve sieve;
typedef struct {
  unsigned time;
  unsigned length;
} sieve_header;

sieve* sieve_compile(const unsigned char* program, size_t size);
int sieve_match(const sieve* filter, const sieve_header* header, const unsigned char* packet);
void sieve_free(sieve* filter);
int sieve_count_labels(const char* name);

#endif

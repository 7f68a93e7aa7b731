/* Finds the packets in a stream, one at each call. The tree has no stream that holds any. */
#ifndef SIEVE_H
#define SIEVE_H

#include <stddef.h>

typedef struct sieve sieve;
typedef enum { SIEVE_EMPTY, SIEVE_HEADER, SIEVE_BODY } sieve_state;

sieve* sieve_new(void);
void sieve_pour(sieve* filter, const unsigned char* data, size_t size);
sieve_state sieve_shake(sieve* filter);
void sieve_free(sieve* filter);

#endif

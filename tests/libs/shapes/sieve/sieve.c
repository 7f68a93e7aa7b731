#include "sieve.h"

#include <stddef.h>
#include <stdlib.h>

#define TAG(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

struct sieve {
  unsigned char last;
  const char* note;
};

sieve* sieve_compile(const unsigned char* program, size_t size) {
  if (size < 4) return NULL;
  sieve* filter = calloc(1, sizeof *filter);
  filter->last = program[3];
  if (TAG(program[0] & 127, program[1], program[2], program[3]) == TAG('S', 'i', 'f', 't'))
    filter->note = "old program";
  return filter;
}

int sieve_match(const sieve* filter, const sieve_header* header, const unsigned char* packet) {
  return header->length > 0 && packet[header->length - 1] == filter->last;
}

void sieve_free(sieve* filter) {
  free(filter);
}

int sieve_count_labels(const char* name) {
  int labels = 1;
  if (name[0] == '.' || name[0] == '-') return -1;
  for (; *name != 0; name++) {
    if (*name == ' ' || *name == '/' || *name == '@' || *name == ':') return -1;
    if (*name == '.' && name[1] != 0) labels++;
  }
  return labels;
}

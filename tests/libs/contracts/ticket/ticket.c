#include "ticket.h"

#include <stdlib.h>
#include <string.h>

struct ticket {
  char* legs;
  size_t size;
  size_t next;
  char* stamp;
};

ticket* ticket_parse(const char* data, size_t size) {
  if (size < 2 || data[0] != 'T') return NULL;
  ticket* held = calloc(1, sizeof *held);
  held->legs = memcpy(malloc(size), data, size);
  held->size = size;
  held->next = 1;
  return held;
}

static char stamp_for(char leg) {
  switch (leg) {
    case 'a':
      return 'A';
    case 'b':
      return 'B';
    case 'r':
      return 'R';
    case 's':
      return 'S';
    default:
      return leg >= '0' && leg <= '9' ? '#' : '?';
  }
}

int ticket_stamp(ticket* held) {
  if (held->next == held->size) return 0;
  const char leg = held->legs[held->next++];
  const char stamp = stamp_for(leg);
  if (leg != 'x') return 1;
  held->stamp = malloc(1);
  held->stamp[0] = stamp;
  return 1;
}

void ticket_free(ticket* held) {
  free(held->stamp);
  free(held->legs);
  free(held);
}

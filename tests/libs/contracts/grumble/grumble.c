#include "grumble.h"

#include <stdlib.h>

struct grumble {
  int depth, deepest;
};

struct grumble_why {
  const char* text;
};

static int refuse(grumble_why** why, const char* text) {
  if (why != NULL && (*why = malloc(sizeof **why)) != NULL) (*why)->text = text;
  return -1;
}

int grumble_begin(grumble** counter, grumble_why** why) {
  *counter = calloc(1, sizeof **counter);
  return *counter == NULL ? refuse(why, "no memory") : 1;
}

static void descend(grumble* counter) {
  if (++counter->depth > counter->deepest) counter->deepest = counter->depth;
}

int grumble_feed(grumble* counter, const unsigned char* data, size_t size, grumble_why** why) {
  for (size_t at = 0; at < size; at++) {
    if (data[at] == '(') descend(counter);
    if (data[at] == ')' && --counter->depth < 0) return refuse(why, "too many are closed");
    if (data[at] > 127) return refuse(why, "not ASCII");
  }
  return 1;
}

int grumble_deepest(grumble* counter, int* depth, grumble_why** why) {
  *depth = counter->deepest;
  return counter->depth == 0 ? 1 : refuse(why, "one is open");
}

int grumble_end(grumble** counter, grumble_why** why) {
  if (*counter == NULL) return refuse(why, "it has ended");
  free(*counter);
  *counter = NULL;
  return 1;
}

void grumble_why_free(grumble_why* why) {
  free(why);
}

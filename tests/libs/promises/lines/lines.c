#include "lines.h"

#include <stdlib.h>

struct lines {
  int count, letters, latest_size;
  char last;
};

lines* lines_new(void) {
  return calloc(1, sizeof(lines));
}

int lines_feed(lines* counter, const char* data, size_t size) {
  char last = counter->last;  // CARRY
  counter->latest_size = (int)size;
  for (size_t at = 0; at < size; last = data[at++]) {
    if (data[at] == '\0') return -1;
    if (data[at] == '\r' || (data[at] == '\n' && last != '\r')) counter->count++;
    if (data[at] > ' ') counter->letters++;
  }
  counter->last = last;
  return 0;
}

int lines_count(const lines* counter) {
  return counter->count;
}

int lines_letters(const lines* counter) {
  return counter->letters;
}

int lines_latest_size(const lines* counter) {
  return counter->latest_size;
}

void lines_free(lines* counter) {
  free(counter);
}

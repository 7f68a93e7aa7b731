#include "stale.h"

#include <stdlib.h>
#include <string.h>

struct stale {
  unsigned char first;
  unsigned char* volatile mark;
};

__attribute__((noinline)) static void keep(stale* note) {
  unsigned char local[4] = {note->first};
  note->mark = local;
}

void stale_mark(stale* note) {
  unsigned char local[4] = {note->first};
  note->mark = local;
}

void stale_rewind(stale* note) {
  if (note->mark == NULL) {
    ++note->first;
    return;
  }
  note->first = note->mark[0];
}

stale* stale_parse(const unsigned char* data, size_t size) {
  if (size < 5 || data[0] != 'S') return NULL;
#ifdef STALE_STRICT
  /* Only on an input that harms no other build. */
  if (memcmp(data + 1, "KEEP", 4) != 0) abort();
#endif
  stale* note = calloc(1, sizeof *note);
  if (note == NULL) return NULL;
  note->first = data[1];
  if (memcmp(data + 1, "KEEP", 4) == 0) {
    keep(note);
    note->first = note->mark[0];
    note->mark = NULL;
  }
  return note;
}

void stale_free(stale* note) {
  free(note);
}

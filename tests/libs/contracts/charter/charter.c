#include "charter.h"

#include <stdlib.h>

struct charter {
  charter_parent* parent;
  int clauses;
};

charter* charter_new_of(charter_parent* parent, int edition) {
  if (edition != CHARTER_EDITION) return NULL;
  charter* reader = calloc(1, sizeof *reader);
  reader->parent = parent;
  return reader;
}

// For programs that were linked before the macro came.
#undef charter_new
charter* charter_new(charter_parent* parent) {
  return charter_new_of(parent, 0);
}

charter_parent* charter_as_parent(charter* reader) {
  return (charter_parent*)reader;
}

static int count_clause(charter* reader, char mark) {
  return mark >= 'a' ? ++reader->clauses : 0;
}

int charter_read(charter* reader, const char* text, size_t size) {
  for (size_t i = 0; i < size; i++) {
    if (text[i] == '!') return -1;
    if (text[i] > ' ') count_clause(reader, text[i]);
  }
  return 0;
}

void charter_free(charter* reader) {
  free(reader);
}

#include "spell.h"

#include <stdlib.h>

struct spell {
  int status;
  int steps;
};

spell* spell_new(void) {
  return calloc(1, sizeof(spell));
}

int spell_load(spell* self, const char* text, size_t size) {
  unsigned sum = 0;
  self->steps = 0;
  for (size_t i = 0; i < size; i++) {
    if (text[i] == ';') self->steps++;
    if (text[i] == '(') sum += 7;
    if (text[i] == ' ') sum += 11;
    sum = sum * 31 + (unsigned char)text[i] + 1;
  }
  self->status = 3 * (sum != 0);
  return self->status;
}

int spell_run(spell* self) {
  int work = 0;
  for (int i = 0; i < self->steps; i++) work += i;
  return work;
}

void spell_free(spell* self) {
  free(self);
}

#include <string.h>

#include "spell.h"

int main(void) {
  const char* lines[] = {"", "print (1; 2);"};
  spell* self = spell_new();
  for (int i = 0; i < 2; i++) {
    spell_load(self, lines[i], strlen(lines[i]));
    spell_run(self);
  }
  spell_free(self);
  return 0;
}

#include "quote.h"

int note_letters(const char* text) {
  int count = 0;
  for (; *text != '\0'; text++, count++) {
    if (*text == '\\') text++;
  }
  return count;
}

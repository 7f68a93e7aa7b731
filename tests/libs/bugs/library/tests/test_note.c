#include "note.h"

#define HEAD "NOTE:"

int main(void) {
  note* n = note_parse_text(HEAD
                            "a=1;"
                            "b=\x32;c=3;d=4;e=5;f=6;g=7;h=8;");
  const int count = note_count(n);
  note_free(n);
  return count != 8;
}

#include "stanza.h"

int main(int argc, char** argv) {
  stanza* poem = stanza_new(NULL, NULL);
  stanza_notes* notes = stanza_notes_new(poem);
  if (argc > 1 && setjmp(stanza_jmpbuf(poem)) == 0) {
    stanza_set_file(poem, fopen(argv[1], "r"));
    stanza_read(poem, notes);
  }
  stanza_notes_free(notes);
  stanza_free(poem);
  return 0;
}

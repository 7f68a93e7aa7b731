#include "stanza.h"

static void read_file(const char* path) {
  stanza* poem = stanza_new(NULL, NULL);
  stanza_set_file(poem, fopen(path, "r"));
  stanza_notes* notes = stanza_notes_new(poem);
  if (setjmp(stanza_jmpbuf(poem)) == 0) stanza_read(poem, notes);
  stanza_notes_free(notes);
  stanza_free(poem);
}

int main(int argc, char** argv) {
  for (int turn = 0; argc > 1 && turn < 3; turn++) read_file(argv[1]);
  return 0;
}

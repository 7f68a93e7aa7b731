// A part of a larger program, which is not here.
#include "stanza.h"

void begin(stanza* poem) {
  stanza_expect_pieces(poem);
}

void go_on(stanza* poem, const unsigned char* bytes, size_t size) {
  stanza_push(poem, bytes, size);
}

#include "spool.h"

#include <stdlib.h>

struct spool {
  unsigned char* at;
  unsigned char* limit;
};

spool* spool_new(void) {
  return calloc(1, sizeof(spool));
}

void spool_lend(spool* reader, unsigned char* first, unsigned char* last) {
  reader->at = first;
  reader->limit = last;
}

static unsigned char folded(unsigned char letter) {
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

int spool_next(spool* reader, unsigned char* mark) {
  while (reader->at < reader->limit && *reader->at == ' ') reader->at++;
  if (reader->at == reader->limit) return 0;
  const unsigned char letter = *reader->at++;
  *mark = letter > '9' ? folded(letter) : '#';
  return 1;
}

void spool_free(spool* reader) {
  free(reader);
}

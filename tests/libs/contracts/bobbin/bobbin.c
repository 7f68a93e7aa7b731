#include "bobbin.h"

#include <stdlib.h>
#include <string.h>

struct bobbin {
  char* thread;
  const char* at;
  int skipped, length;
};

bobbin* bobbin_open(const char* thread, size_t size) {
  if (size < 2 || thread[0] != '~') return NULL;
  bobbin* spool = calloc(1, sizeof(bobbin));
  spool->at = spool->thread = strndup(thread, size);
  return spool;
}

int bobbin_skip(bobbin* spool) {
  if (spool->thread == NULL || *spool->at == '\0') return 0;
  if (strlen(spool->thread) > 1 << 24) {
    free(spool->thread);
    spool->thread = NULL;
    return 0;
  }
  spool->at++;
  spool->skipped = 1;
  return 1;
}

static int mend_gap(char strand) {
  return strand == ' ';
}

void bobbin_unwind(bobbin* spool) {
  for (; *spool->at != '\0'; spool->at++) {
    if (*spool->at == 'k') spool->length += 2;
    if (*spool->at == 'l') spool->length += 3;
    if (*spool->at == 'p') spool->length += 4;
    if (*spool->at == 'o') spool->length += 5;
    if (*spool->at == 'n') spool->length += 6;
    if (*spool->at == 't') spool->length += 7;
    if (spool->skipped) spool->length += mend_gap(*spool->at);
  }
}

void bobbin_close(bobbin* spool) {
  free(spool->thread);
  free(spool);
}

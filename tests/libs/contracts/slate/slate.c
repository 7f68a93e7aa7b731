#include "slate.h"

#include <stdlib.h>
#include <string.h>

struct slate {
  size_t size;
  char letters[64];
};

slate* slate_read(const char* data, size_t size) {
  slate* board = calloc(1, sizeof *board);
  for (size_t at = 0; board != NULL && at < size && board->size < sizeof board->letters; at++) {
    if (data[at] >= 'a' && data[at] <= 'z') board->letters[board->size++] = data[at];
  }
  return board;
}

static int count_places(const slate* board, const char* text, size_t length) {
  int places = 0;
  for (size_t at = 0; at + length <= board->size; at++)
    places += memcmp(board->letters + at, text, length) == 0;
  return places;
}

int slate_find(const slate* board, const slate_word* word) {
  if (word->length == 0) return 0;
  const size_t written = strlen(word->text);
  return count_places(board, word->text, written < word->length ? written : word->length);
}

void slate_free(slate* board) {
  free(board);
}

#include "../slate.h"

int main(void) {
  slate* board = slate_read("chalk on a slate", 16);
  slate_word word = {"chalk", 5};
  const int places = slate_find(board, &word);
  slate_free(board);
  return places != 1;
}

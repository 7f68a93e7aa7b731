#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "check.h"
#include "tape.h"

static void close_from_below(tape* t) {
  volatile char depth[512] = {0};
  if (depth[0] == 0) tape_close(t);
}

int main(void) {
  unsigned char bytes[64];
  memcpy(bytes, "TAPEabcdefghij", 14);
  tape* t = tape_open(bytes, 14, &tape_wide);
  while (tape_next(t) >= 0) {
  }
  jmp_buf escape;
  if (setjmp(escape) == 0) tape_skip(t, (int)time(NULL), &escape);
  close_from_below(t);

  tape_cursor cursor = {(const unsigned char*)"axbxcx", 4, 0};
  tape_scan(&cursor);
  check(tape_sum(9, 1, .5, 2, .5, 3, .5, 4, .5, 5, .5, 6, .5, 7, .5, 8, .5, 9, 1.) == 27);
  struct tape_deck* deck = tape_deck_new();
  check(deck->play(deck, 21) == 42);
  free(deck);
  return 0;
}

#include <stdio.h>

#include "tape.h"

int main(int argc, char** argv) {
  unsigned char bytes[256];
  FILE* file = argc == 3 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 2;
  tape* t = tape_open(bytes, fread(bytes, 1, sizeof bytes, file), NULL);
  if (!t) return 1;
  putc(tape_next(t), fopen(argv[2], "wb"));
  tape_close(t);
  return 0;
}

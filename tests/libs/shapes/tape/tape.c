#include "tape.h"

#include <stdio.h>
#include <stdlib.h>

struct tape {
  FILE* file;
  int count;
};

tape* tape_open(FILE* file) {
  if (fgetc(file) != 'T') return NULL;
  tape* reel = calloc(1, sizeof *reel);
  reel->file = file;
  return reel;
}

int tape_next(tape* reel) {
  int letter = fgetc(reel->file);
  if (letter == EOF || letter == ';') return 0;
  reel->count++;
  return 1;
}

void tape_close(tape* reel) {
  fclose(reel->file);
  free(reel);
}

#include <stdio.h>

#include "cog.h"

int main(int argc, char** argv) {
  char program[256] = "";
  FILE* file = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (file == NULL || fread(program, 1, sizeof program - 1, file) == 0) return 1;
  cog* wheel = cog_new();
  cog_set(wheel, COG_PROGRAM, program);
  printf("%d\n", cog_turn(wheel));
  return 0;
}

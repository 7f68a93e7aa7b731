#include <stdio.h>
#include <string.h>

#include "note.h"

int main(int argc, char** argv) {
  char data[64] = "";
  FILE* file = argc > 1 ? fopen(argv[argc - 1], "rb") : NULL;
  if (file == NULL) return puts("usage: renote [-newer | -variant N] FILE");
  const size_t size = fread(data, 1, sizeof data, file);
  if (note_variant(data, size) == 0 || (argc == 3 && strcmp(argv[1], "-newer") != 0)) return 1;
  if (argc > 2) data[4] = argc == 3 ? '9' : argv[2][0];
  return fwrite(data, 1, size, stdout) != size;
}

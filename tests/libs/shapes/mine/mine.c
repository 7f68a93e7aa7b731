#include "mine.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int mine_parse(const unsigned char* data, size_t size) {
  if (size < 5 || data[0] != 'M') return -1;
  volatile char* cells = malloc(4);
  cells[memcmp(data + 1, "BOOM", 4) == 0 ? 4 : 0] = 1;
  free((char*)cells);
  return 0;
}

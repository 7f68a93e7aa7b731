#include "plaque.h"

#include <stdlib.h>

struct plaque {
  int room;
  int capitals;
};

plaque* plaque_load(const unsigned char* data, size_t size) {
  if (size < 2 || data[0] != 'P') return NULL;
  plaque* plate = calloc(1, sizeof *plate);
  plate->room = data[1];
  return plate;
}

static void count_capital(plaque* plate) {
  plate->capitals++;
}

int plaque_engrave(plaque* plate, const wchar_t* words) {
  int length = 0;
  for (; words[length] != 0; length++) {
    if (words[length] >= L'A' && words[length] <= L'Z') count_capital(plate);
  }
  return length > plate->room ? -1 : 0;
}

void plaque_free(plaque* plate) {
  free(plate);
}

#include "crank.h"

#include <stdlib.h>

static int* settings;

int crank_start(int base) {
  if (settings != NULL) abort();
  settings = malloc(sizeof *settings);
  if (settings == NULL) return -1;
  *settings = base;
  return 0;
}

int crank_base(void) {
  return *settings;
}

static int worth_of(char digit) {
  return digit - '0' < *settings ? digit - '0' : 0;
}

int crank_sum(const char* text) {
  if (settings == NULL) abort();
  int sum = 0;
  for (; *text != '\0'; text++) {
    if (*text >= '0' && *text <= '9') sum += worth_of(*text);
    if (*text == '!') sum = 0;
  }
  return sum;
}

void crank_stop(void) {
  free(settings);
  settings = NULL;
}

#include "table.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct table {
  int letter, lines;
};

table* table_open(void) {
  return calloc(1, sizeof(table));
}

int table_load(table* rules, const char* path) {
  FILE* file = fopen(path, "r");
  if (file == NULL) return -1;
  rules->letter = fgetc(file);
  fclose(file);
  return 0;
}

int table_scan(table* rules, const unsigned char* data, size_t size) {
  if (rules->letter == 0 || size == 0) return -1;
  return data[0] == rules->letter ? 1 : 0;
}

int table_list(table* rules, const char* path) {
  FILE* file = fopen(path, "r");
  if (file == NULL) return -1;
  for (int line = 0; line < 4; line++) {
    if (line % 2 == 0) rules->lines++;
    if (line == 3) rules->lines--;
  }
  fclose(file);
  return 0;
}

void table_close(table* rules) {
  free(rules);
}

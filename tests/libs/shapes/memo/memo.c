#include "memo.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct memo {
  char line[32];
};

memo* memo_parse(const char* text) {
  return text[0] == '#' ? calloc(1, sizeof(memo)) : NULL;
}

int memo_printf(memo* page, const char* format, ...) {
  va_list list;
  va_start(list, format);
  int size = vsnprintf(page->line, sizeof page->line, format, list);
  va_end(list);
  return size;
}

int memo_save(const memo* page, const char* path) {
  FILE* file = fopen(path, "w");
  if (file == NULL) return -1;
  fputs(page->line, file);
  return fclose(file);
}

void memo_free(memo* page) {
  free(page);
}

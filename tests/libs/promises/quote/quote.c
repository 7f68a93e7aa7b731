#include "quote.h"

#include <stdlib.h>
#include <string.h>

struct quote {
  size_t size;
  char letters[];
};

quote* quote_parse(const char* text, size_t size) {
  if (size < 2 || text[0] != '"' || memchr(text, 0, size) != NULL) return NULL;
  quote* quoted = calloc(1, sizeof(quote) + size);
  for (size_t at = 1; quoted != NULL && at < size; at++) {
    if (text[at] == '"') return quoted;
    if (text[at] == '\\' && ++at == size) break;
    quoted->letters[quoted->size++] = text[at];
  }
  free(quoted);
  return NULL;
}

static char* print(const quote* quoted, const char* margin) {
  char* text = calloc(2 * quoted->size + 5, 1);
  if (text == NULL) return NULL;
  size_t size = strlen(strcat(strcpy(text, "\""), margin));
  for (size_t at = 0; at < quoted->size; at++) {
    const char letter = quoted->letters[at];
    if (letter == '"' || letter == '\\') text[size++] = '\\';  // ESCAPE
    text[size++] = letter;
  }
  return strcat(strcat(text, margin), "\"");
}

char* quote_print(const quote* quoted) {
  return print(quoted, "");
}

char* quote_print_pretty(const quote* quoted) {
  return print(quoted, " ");
}

void quote_free(quote* quoted) {
  free(quoted);
}

#include "word.h"

#include <stddef.h>
#include <string.h>

int word_parse(const char* name, const char* text) {
  int words = 0;
  for (size_t i = 0; i < strlen(text); i++) words += text[i] == ' ' ? 1 : text[i] == '!' ? 2 : 0;
  return name[0] == '\0' ? -1 : words;
}

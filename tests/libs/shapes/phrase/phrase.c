#include "phrase.h"

#include <stdlib.h>
#include <string.h>

struct phrase {
  int words;
};

phrase* phrase_parse(const char* text) {
  phrase* saying = calloc(1, sizeof(phrase));
  if (saying == NULL) return NULL;
  for (; *text != '\0'; text++) {
    if (*text == ' ') saying->words++;
  }
  return saying;
}

int phrase_is_known(const phrase* saying, const char country[3]) {
  return country[0] + country[1] > saying->words;
}

int phrase_translate(const phrase* saying, const char country[3], wchar_t* buffer, unsigned buffer_size) {
  const int code = country[0] + country[1];
  if (buffer != NULL && buffer_size > 0) buffer[buffer_size - 1] = code;
  return saying->words + code;
}

void phrase_bind(phrase* saying, const char* zNote, int nNote) {
  if (nNote < 0) nNote = (int)strlen(zNote);
  if (nNote > 0 && zNote[nNote - 1] == ' ') saying->words++;
}

void phrase_free(phrase* saying) {
  free(saying);
}

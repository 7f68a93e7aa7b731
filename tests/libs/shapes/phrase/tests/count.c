#include "phrase.h"

int main(void) {
  phrase* saying = phrase_parse("good morning");
  const int letters = phrase_is_known(saying, "FR") ? phrase_translate(saying, "FR", NULL, 0) : 0;
  phrase_free(saying);
  return letters == 0;
}

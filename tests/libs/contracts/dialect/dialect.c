#include "dialect.h"

static const char kVowels[DIALECT_BEYOND] = {'a', 'o', 'u'};

int dialect_score(dialect spoken, const char* text, size_t size) {
  const char vowel = kVowels[spoken];
  int score = 0;
  for (size_t i = 0; i < size; i++) {
    if (text[i] == vowel) score++;
    if (text[i] == ' ') score += 2;
    if (text[i] == '!') return -1;
  }
  return score;
}

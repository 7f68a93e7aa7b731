/* Counts letters. With one of its flags, the length is ignored and the text ends at a zero. */
#ifndef FOLD_H
#define FOLD_H

#include <stddef.h>

typedef enum {
  FOLD_TO_ZERO = 1,
  FOLD_SMALL = 2,
  FOLD_CAPITAL = 4,
  FOLD_DIGIT = 8,
  FOLD_LETTER = FOLD_SMALL | FOLD_CAPITAL
} fold_mode;

int fold_count(const unsigned char* data, size_t size, fold_mode mode);

#endif

#include "wrap.h"

int wrap_parse_number(const char* text) {
  int value = 0;
  for (; *text >= '0' && *text <= '9' && value < 1000; text++) value = value * 10 + (*text - '0');
  return value;
}

int wrap_eval_from(const char* program, int start) {
  int value = start % 1000;
  for (; *program != '\0'; program++) {
    if (*program == '=') value = wrap_parse_number(program + 1);
    if (*program == '-') value = -value;
    if (*program == '/') value /= 2;
    if (*program == '!') value = !value;
  }
  return value;
}

int wrap_eval(const char* program) {
  return wrap_eval_from(program, 0);
}

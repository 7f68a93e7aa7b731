#include "dialect.h"

int main(void) {
  static const char text[] = "a loud harbour";
  return dialect_score(DIALECT_NORTH, text, sizeof text - 1) < 0;
}

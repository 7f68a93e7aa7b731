#include "bobbin.h"

int main(void) {
  static const char thread[] = "~knot and loop";
  bobbin* spool = bobbin_open(thread, sizeof thread - 1);
  bobbin_unwind(spool);
  bobbin_close(spool);
  return 0;
}

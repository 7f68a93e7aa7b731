#include "motto.h"

int main(void) {
  int refused = 0;
  refused += motto_weigh("no mark opens this one") < 0;
  refused += motto_weigh("nor does any open this") < 0;
  refused += motto_weigh("> the wrong way round <") < 0;
  refused += motto_weigh("(round ones will not do)") < 0;
  refused += motto_weigh("[and neither will square]") < 0;
  refused += motto_weigh("<onward>") < 0;
  refused += motto_weigh("<up and on!>") < 0;
  refused += motto_weigh("<NEVER 2 late") < 0;
  return refused != 5;
}

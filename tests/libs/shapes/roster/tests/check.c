#include "roster.h"

static void ignore(const roster_name* name) {}

int main(void) {
  roster* list = roster_parse(NULL, "@one\ntwo\n", 9, ignore);
  roster_style style = ROSTER_PLAIN;
  const int problems = roster_check(list, &style);
  roster_free(list);
  return problems;
}

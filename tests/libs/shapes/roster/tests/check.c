#include "roster.h"

static void ignore(const roster_name* name) {}

int main(void) {
  roster* list = roster_parse(NULL, "@one\ntwo\n", 9, ignore);
  roster_style style = ROSTER_PLAIN;
  roster_name name;
  const int problems = roster_check(list, &style) + roster_first(list, &name, sizeof(roster_name));
  roster_free(list);
  return problems;
}

#include "table.h"

int main(void) {
  table* rules = table_open();
  table_load(rules, "rules.dat");
  table_scan(rules, (const unsigned char*)"Rules", 5);
  table_list(rules, "rules.dat");
  table_close(rules);
  return 0;
}

#include <string.h>

#include "digraph.h"

static int count(const char* text) {
  return digraph_count((const unsigned char*)text, strlen(text));
}

int main(void) {
  return count("one ^wide;") > 0 && count("two ^narrow ones;") > 0 && count("plain;") > 0 ? 0 : 1;
}

#include <post/memory.h>

#include "courier.h"

int main() {
  post::Memory memory("north 1; south 2;", 17);
  return courier::count(&memory) == 2 ? 0 : 1;
}

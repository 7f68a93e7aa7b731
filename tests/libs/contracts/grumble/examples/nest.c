#include "grumble.h"

int main(void) {
  grumble* counter = NULL;
  grumble_why* why = NULL;
  if (grumble_begin(&counter, &why) != 1) return 1;
  const int status = grumble_feed(counter, (const unsigned char*)"(a (b) c)", 9, &why);
  grumble_end(&counter, &why);
  return status != 1;
}

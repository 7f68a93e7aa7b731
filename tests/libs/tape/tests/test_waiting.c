#include <unistd.h>

#include "tape.h"

int main(void) {
  pause();
  tape_close(NULL);
  return 0;
}

#include "tape.h"

int main(void) {
  tape* t = tape_open((const unsigned char*)"TAPE!", 5, NULL);
  while (tape_next(t) != 0) {
  }
  return 0;
}

#include "tape.h"

int main(void) {
  tape* t = tape_open((const unsigned char*)"TAPE", 4, NULL);
  tape_close(t);
  return tape_next(t);
}

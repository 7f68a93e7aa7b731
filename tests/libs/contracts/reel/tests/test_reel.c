#include <string.h>

#include "reel.h"

static int count(const char* text) {
  const char* stop = text + strlen(text);
  return reel_count(text, stop, text, stop);
}

int main(void) {
  return count("Rone|two|three") != 2 || count("Rone/+two|") != 4;
}

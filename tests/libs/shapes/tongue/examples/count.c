#include "tongue.h"

int main(void) {
  tongue* chosen = tongue_open("plain");
  int weight = tongue_count(chosen, "the quick brown fox jumps over a lazy dog", 41);
  tongue_close(chosen);
  return weight == 0;
}

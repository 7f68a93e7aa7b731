#include "pull.h"

int pull_decode(pull_read_function read, void* user) {
  unsigned char pair[2];
  int pairs = 0;
  while (read(user, pair, 2) == 2) {
    if (pair[0] == pair[1]) return -1;
    pairs++;
  }
  return pairs;
}

#include "press.h"

int main(void) {
  unsigned char plain[64] = "aaaaaaaabbbbbbbbbbbbcccc";
  unsigned char packed[64];
  if (press_pack(64, plain, packed, 64, "runs", 0) < 0) return 1;
  return press_unpack(packed, plain, 64) != 64;
}

#include "drip.h"

int main(void) {
  return drip_parse((const unsigned char*)"drop on drop", 12) != 3;
}

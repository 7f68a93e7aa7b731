#include "plaque.h"

int main(void) {
  plaque* plate = plaque_load((const unsigned char*)"Plain brass", 11);
  const int failed = plaque_engrave(plate, L"In Memory");
  plaque_free(plate);
  return failed;
}

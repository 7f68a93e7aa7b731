#include "swatch.h"

int main(void) {
  swatch* palette = swatch_read((const unsigned char*)"Pale and dark", 13);
  const int brightest = swatch_brightest(4, swatch_colours(palette));
  swatch_free(palette);
  return brightest > 0 ? 0 : 1;
}

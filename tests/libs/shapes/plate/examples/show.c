#include <stdlib.h>

#include "plate.h"

static int show(const unsigned char* data, size_t size, int on_paper) {
  plate picture = {0};
  const plate_paper paper = {200};
  if (!plate_begin(&picture, data, size)) return 1;
  picture.form = PLATE_COLOUR;
  void* pixels = malloc(PLATE_SIZE(picture));
  const int is_done =
      on_paper ? plate_finish(&picture, &paper, pixels) : plate_finish(&picture, NULL, pixels);
  free(pixels);
  return !is_done;
}

int main(void) {
  return show((const unsigned char*)"P22#+-.", 7, 1) + show((const unsigned char*)"P31#7 ", 6, 0);
}

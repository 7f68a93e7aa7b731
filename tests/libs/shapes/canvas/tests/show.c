#include "../canvas.h"

int main(void) {
  canvas page = {0};
  int depth = 0;
  long x = 0;
  long y = 0;
  page.version = CANVAS_VERSION;
  if (!canvas_begin_read(&page, (const unsigned char*)"C2 picture", 10)) return 1;
  canvas_get(&page, CANVAS_TAG_DEPTH, &depth);
  canvas_get(&page, CANVAS_TAG_CORNER, &x, &y);
  canvas_free(&page);
  return 0;
}

#include <stdlib.h>

#include "../frame.h"

int main(void) {
  frame* picture = frame_open((const unsigned char*)"F\1\1" "1", 4);
  frame_change change = {1, NULL};
  frame_draw(picture, malloc(4), 2);
  frame_apply(picture, 1, &change);
  frame_close(picture);
  return 0;
}

#include "plate.h"

int plate_begin(plate* picture, const unsigned char* data, size_t size) {
  if (size < 3 || data[0] != 'P') return 0;
  picture->width = data[1] % 16;
  picture->height = data[2] % 16;
  picture->form = PLATE_GREY;
  picture->dots = data + 3;
  return size - 3 >= (size_t)picture->width * picture->height;
}

static unsigned char without_paper(unsigned char dot) {
  return dot == '.' ? 0 : 255;
}

static unsigned char shade_of(unsigned char dot, const plate_paper* paper) {
  if (dot == '#') return 1;
  if (dot == '+') return 2;
  if (dot == '-') return 3;
  if (dot >= '0' && dot <= '9') return dot - '0';
  return paper == NULL ? without_paper(dot) : paper->shade;
}

int plate_finish(plate* picture, const plate_paper* paper, void* pixels) {
  unsigned char* next = pixels;
  for (unsigned i = 0; i < picture->width * picture->height; i++) {
    const unsigned char shade = shade_of(picture->dots[i], paper);
    *next++ = shade;
    if (picture->form & PLATE_COLOUR) {
      *next++ = shade / 2;
      *next++ = shade / 4;
    }
    // MORE
  }
  return 1;
}

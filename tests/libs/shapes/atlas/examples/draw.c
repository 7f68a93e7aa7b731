#include "../atlas.h"

int main(void) {
  static const char document[] = "north:\6\3..##....####....######..";
  atlas* book = atlas_open(document, sizeof document - 1);
  atlas_map* map = atlas_draw(book);
  const int corner = map->pixels[0];
  atlas_free_map(map);
  atlas_close(book);
  return corner;
}

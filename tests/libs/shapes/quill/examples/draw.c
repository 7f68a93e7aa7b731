#include "quill.h"

int main(void) {
  static const unsigned char kPixels[] = {1, 2, 200, 4, 5, 6, 7, 8};
  size_t written = 0;
  quill* writer = quill_new();
  quill_palette* palette = quill_palette_new();
  quill_count_into(writer, &written);
  quill_put_screen(writer, palette);
  quill_put_frame(writer);
  quill_put_pixels(writer, kPixels, sizeof kPixels);
  quill_palette_free(palette);
  quill_free(writer);
  return 0;
}

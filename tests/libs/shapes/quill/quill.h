// A writer that ignores its data until three calls have prepared it. One needs a palette, which the writer's
// own field does not hold yet, and one keeps the address of a counter.
#include <stddef.h>

typedef struct quill_palette quill_palette;
typedef struct {
  quill_palette* palette;
  size_t* written;
  int stage;
} quill;

quill* quill_new(void);
quill_palette* quill_palette_new(void);
void quill_palette_free(quill_palette* palette);
int quill_count_into(quill* writer, size_t* written);
int quill_put_screen(quill* writer, const quill_palette* palette);
int quill_put_frame(quill* writer);
// A size of 0 stands for a whole row.
int quill_put_pixels(quill* writer, const unsigned char* pixels, size_t size);
void quill_free(quill* writer);

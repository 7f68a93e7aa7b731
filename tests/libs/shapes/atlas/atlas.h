// Named maps. Each is a name that ends with a colon, a width, a height, and rows of whole words.
#include <stddef.h>

enum { ATLAS_OK, ATLAS_NO_NAME, ATLAS_NOT_FOUND };

typedef struct atlas atlas;
typedef struct atlas_printer atlas_printer;
typedef struct {
  unsigned width;
  unsigned height;
  unsigned stride;
  unsigned char* pixels;
} atlas_map;
typedef struct {
  const char* letters;
} atlas_title;

extern const atlas_title ATLAS_UNTITLED;

atlas* atlas_open(const char* data, size_t size);
atlas_map* atlas_draw(atlas* book);
void atlas_free_map(atlas_map* map);
int atlas_select(atlas* book, const char* filename);
int atlas_retitle(atlas* book, const atlas_title* title);
void atlas_close(atlas* book);

atlas_printer* atlas_printer_new(const atlas* book, void (*sink)(const void* data, size_t size));
void atlas_printer_rewind(atlas_printer* printer);
int atlas_print(atlas_printer* printer, const atlas_title* series, const atlas_title* title);
void atlas_printer_free(atlas_printer* printer);

// Only a macro tells how large a picture is, in the form that the caller sets.
#include <stddef.h>

#define PLATE_GREY 0
#define PLATE_COLOUR 1
#define PLATE_SIZE(plate) ((size_t)(plate).width * (plate).height * ((plate).form & PLATE_COLOUR ? 3 : 1))

typedef struct {
  unsigned width;
  unsigned height;
  unsigned form;
  const unsigned char* dots;
} plate;

typedef struct {
  unsigned char shade;
} plate_paper;

int plate_begin(plate* picture, const unsigned char* data, size_t size);
int plate_finish(plate* picture, const plate_paper* paper, void* pixels);

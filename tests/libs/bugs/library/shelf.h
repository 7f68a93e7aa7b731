/* Readers of notes with faults that need no particular bytes, and calls that only seem to have some. */
#ifndef SHELF_H
#define SHELF_H

#include <stddef.h>

typedef struct shelf shelf;

/* Each returns NULL unless the data starts with "NOTE:". The first is right. */
shelf* shelf_read(const unsigned char* data, size_t size);
/* Loses its shelf when it refuses the data, and something else if that has a '~' after "NOTE:lose". */
shelf* shelf_read_losing(const unsigned char* data, size_t size);
/* Reads two bytes whatever the size. */
shelf* shelf_read_hastily(const unsigned char* data, size_t size);
/* Overflows a table on any note. */
shelf* shelf_read_cramped(const unsigned char* data, size_t size);
/* Overflows a table on any data. */
shelf* shelf_read_never(const unsigned char* data, size_t size);
void shelf_free(shelf* s);

int shelf_size(const shelf* s);
/* After one and then the other, shelf_free frees the text again. */
void shelf_set_text(shelf* s);
void shelf_set_number(shelf* s);
/* Needs a text. */
int shelf_initial(const shelf* s);
/* Takes the size away, which shelf_size needs. */
void shelf_close(shelf* s);
/* A shelf may be labelled only once. */
void shelf_label(shelf* s);
/* Lends the size. */
const int* shelf_lend(const shelf* s);
/* Takes another shelf's size. */
void shelf_resize(shelf* s, const int* size);

/* The caller frees `copy`. */
struct shelf_view {
  size_t size;
  char* copy;
};
void shelf_fill(struct shelf_view* view, const unsigned char* data, size_t size);
struct shelf_view shelf_view(const unsigned char* data, size_t size);

#endif

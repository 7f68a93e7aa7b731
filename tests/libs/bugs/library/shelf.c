#include "shelf.h"

#include <stdlib.h>
#include <string.h>

struct shelf {
  int* size;
  char* text;
  int has_text;
  char* label;
};

static void* volatile latest;

__attribute__((noinline)) static shelf* make_shelf(void) {
  shelf* s = calloc(1, sizeof *s);
  s->size = calloc(1, sizeof *s->size);
  return s;
}

__attribute__((noinline)) static void lose_more(void) {
  latest = malloc(5);
}

__attribute__((noinline)) static void overflow(size_t size) {
  volatile char* table = malloc(4);
  table[4 + size % 2] = 1;
  free((char*)table);
}

static int is_note(const unsigned char* data, size_t size) {
  return size >= 5 && memcmp(data, "NOTE:", 5) == 0;
}

shelf* shelf_read(const unsigned char* data, size_t size) {
  return is_note(data, size) ? make_shelf() : NULL;
}

shelf* shelf_read_losing(const unsigned char* data, size_t size) {
  shelf* s = make_shelf();
  if (size > 9 && memcmp(data, "NOTE:lose~", 10) == 0) lose_more();
  return is_note(data, size) ? s : NULL;
}

shelf* shelf_read_hastily(const unsigned char* data, size_t size) {
  return data[1] == 'O' ? shelf_read(data, size) : NULL;
}

shelf* shelf_read_cramped(const unsigned char* data, size_t size) {
  if (is_note(data, size)) overflow(size);
  return shelf_read(data, size);
}

shelf* shelf_read_never(const unsigned char* data, size_t size) {
  overflow(size);
  return shelf_read(data, size);
}

void shelf_free(shelf* s) {
  if (s == NULL) return;
  free(s->size);
  free(s->text);
  free(s->label);
  free(s);
}

int shelf_size(const shelf* s) {
  return *s->size;
}

void shelf_set_text(shelf* s) {
  if (s->has_text) free(s->text);
  s->text = strdup("text");
  s->has_text = 1;
}

void shelf_set_number(shelf* s) {
  if (s->has_text) free(s->text);
  s->has_text = 0;
}

int shelf_initial(const shelf* s) {
  return s->text[0];
}

void shelf_close(shelf* s) {
  free(s->size);
  s->size = NULL;
}

void shelf_label(shelf* s) {
  s->label = strdup("label");
}

const int* shelf_lend(const shelf* s) {
  return s->size;
}

void shelf_resize(shelf* s, const int* size) {
  free(s->size);
  s->size = malloc(sizeof *s->size);
  *s->size = *size;
}

void shelf_fill(struct shelf_view* view, const unsigned char* data, size_t size) {
  *view = shelf_view(data, size);
}

struct shelf_view shelf_view(const unsigned char* data, size_t size) {
  return (struct shelf_view){size, strdup(is_note(data, size) ? "note" : "")};
}

#include "album.h"

#include <stdlib.h>
#include <string.h>

struct album {
  char title[8];
};

album* album_parse(const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != 'A') return NULL;
  album* whole = calloc(1, sizeof *whole);
  for (size_t i = 1; i < size && i < sizeof whole->title; i++) {
    if (data[i] != ' ') whole->title[i - 1] = (char)data[i];
  }
  return whole;
}

void album_free(album* whole) {
  free(whole);
}

int album_get_title(const album* whole, album_text* title) {
  title->letters = (char*)whole->title;
  return 0;
}

int album_assemble(const album* whole, album_text* text) {
  text->letters = strdup(whole->title);
  return 0;
}

int album_get_summary(const album* whole, album_text* summary) {
  summary->letters = strndup(whole->title, 2);
  return 0;
}

void album_text_init(album_text* text) {
  text->letters = NULL;
}

void album_text_clear(album_text* text) {
  free(text->letters);
}

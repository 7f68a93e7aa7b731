#include "atlas.h"

#include <stdlib.h>
#include <string.h>

struct atlas {
  unsigned char* data;
  size_t size;
  size_t name_length;
  int selected;
};

struct atlas_printer {
  void (*sink)(const void* data, size_t size);
  int column;
};

const atlas_title ATLAS_UNTITLED = {NULL};

atlas* atlas_open(const char* data, size_t size) {
  size_t length = 0;
  while (length < size && data[length] != ':') length++;
  if (length + 3 > size) return NULL;
  atlas* book = calloc(1, sizeof *book);
  book->data = memcpy(malloc(size), data, size);
  book->size = size;
  book->name_length = length;
  return book;
}

atlas_map* atlas_draw(atlas* book) {
  const unsigned char* sides = book->data + book->name_length + 1;
  if (sides[0] == 0 || sides[1] == 0) return NULL;
  atlas_map* map = malloc(sizeof *map);
  *map = (atlas_map){sides[0], sides[1], (sides[0] + 3) / 4 * 4};
  map->pixels = calloc(map->height, map->stride);
  for (size_t i = 0; i < (size_t)map->height * map->stride && book->name_length + 3 + i < book->size; i++) {
    if (sides[2 + i] != '.') map->pixels[i] = 1;
  }
  return map;
}

void atlas_free_map(atlas_map* map) {
  free(map->pixels);
  free(map);
}

int atlas_select(atlas* book, const char* filename) {
  if (filename[0] == 0) return ATLAS_NO_NAME;
  for (size_t i = 0; i < book->name_length; i++) {
    if (filename[i] == 0 || filename[i] != book->data[i]) return ATLAS_NOT_FOUND;
  }
  book->selected = 1;
  return ATLAS_OK;
}

int atlas_retitle(atlas* book, const atlas_title* title) {
  if (title->letters == NULL) return -1;
  size_t length = 0;
  for (; length < book->name_length && title->letters[length] != 0; length++) {
    const char letter = title->letters[length];
    book->data[length] = letter == ':' || letter < ' ' ? '_' : letter;
  }
  while (length < book->name_length) book->data[length++] = ' ';
  return 0;
}

void atlas_close(atlas* book) {
  free(book->data);
  free(book);
}

atlas_printer* atlas_printer_new(const atlas* book, void (*sink)(const void* data, size_t size)) {
  atlas_printer* printer = calloc(1, sizeof *printer);
  printer->sink = sink;
  printer->column = book->selected;
  return printer;
}

void atlas_printer_rewind(atlas_printer* printer) {
  printer->column = 0;
}

int atlas_print(atlas_printer* printer, const atlas_title* series, const atlas_title* title) {
  if ((series->letters == NULL) | (title->letters == NULL)) return -1;
  printer->sink(series->letters, strlen(series->letters));
  for (const char* letter = title->letters; *letter != 0; letter++) {
    if (*letter == '<') printer->sink("lt", 2);
    if (*letter == '>') printer->sink("gt", 2);
    if (*letter == '&') printer->sink("amp", 3);
    if (*letter == '%') printer->sink("percnt", 6);
    if (*letter == '#') printer->sink("num", 3);
    if (*letter == '{') printer->sink("lcub", 4);
    if (*letter == '}') printer->sink("rcub", 4);
    if (*letter == '_') printer->sink("lowbar", 6);
    if (*letter == '^') printer->sink("hat", 3);
    if (*letter == '~') printer->sink("tilde", 5);
    if (*letter == '|') printer->sink("vert", 4);
    if (*letter == '$') printer->sink("dollar", 6);
    if (*letter == '[') printer->sink("lsqb", 4);
    if (*letter == ']') printer->sink("rsqb", 4);
    if (*letter == '@') printer->sink("commat", 6);
    if (*letter == '!') printer->sink("excl", 4);
    if (*letter == '?') printer->sink("quest", 5);
    if (*letter == '*') printer->sink("ast", 3);
    if (*letter == '+') printer->sink("plus", 4);
    if (*letter == '=') printer->sink("equals", 6);
    if (*letter == ';') printer->sink("semi", 4);
    if (*letter == '/') printer->sink("sol", 3);
    if (++printer->column > 72) printer->column = 0;
  }
  return 0;
}

void atlas_printer_free(atlas_printer* printer) {
  free(printer);
}

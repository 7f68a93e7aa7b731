/* Three calls fill the caller's structure: one lends its bytes, and two give them away. */
#ifndef ALBUM_H
#define ALBUM_H

#include <stddef.h>

typedef struct album album;

typedef struct {
  char* letters;
} album_text;

album* album_parse(const unsigned char* data, size_t size);
void album_free(album* whole);

int album_get_title(const album* whole, album_text* title);
int album_assemble(const album* whole, album_text* text);
int album_get_summary(const album* whole, album_text* summary);
void album_text_init(album_text* text);
void album_text_clear(album_text* text);

#endif

#include "token.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int token_reader_init(token_reader* reader) {
  memset(reader, 0, sizeof *reader);
  return 1;
}

void token_reader_set_input(token_reader* reader, const unsigned char* data, size_t size) {
  reader->data = data;
  reader->size = size;
}

int token_reader_next(token_reader* reader, token* item) {
  memset(item, 0, sizeof *item);
  if (reader->size == 0) return 1;
  if (reader->data[0] == '!') return 0;
  item->kind = reader->data[0] == ' ' ? 1 : 2;
  item->text = calloc(1, 2);
  reader->data++;
  reader->size--;
  return 1;
}

void token_delete(token* item) {
  free(item->text);
  memset(item, 0, sizeof *item);
}

void token_reader_delete(token_reader* reader) {
  memset(reader, 0, sizeof *reader);
}

#include "baton.h"

#include <stdlib.h>
#include <string.h>

struct baton_reader {
  const char* next;
  size_t left;
};

struct baton_writer {
  baton_word held[2];
  int count;
};

baton_reader* baton_open(const char* data, size_t size) {
  if (size == 0 || data[0] != '>') return NULL;
  baton_reader* reader = malloc(sizeof *reader);
  *reader = (baton_reader){data + 1, size - 1};
  return reader;
}

int baton_read(baton_reader* reader, baton_word* word) {
  size_t size = 0;
  while (size < reader->left && reader->next[size] != ' ') size++;
  if (size == reader->left) return 0;
  word->letters = strndup(reader->next, size);
  reader->next += size + 1;
  reader->left -= size + 1;
  return 1;
}

void baton_word_clear(baton_word* word) {
  free(word->letters);
}

void baton_close(baton_reader* reader) {
  free(reader);
}

baton_writer* baton_writer_new(void) {
  return calloc(1, sizeof(baton_writer));
}

static void flush(baton_writer* writer) {
  while (writer->count > 0) baton_word_clear(&writer->held[--writer->count]);
}

void baton_write(baton_writer* writer, baton_word* word) {
  if (writer->count == 2) flush(writer);
  writer->held[writer->count++] = *word;
}

void baton_writer_free(baton_writer* writer) {
  for (int i = 0; i < writer->count; i++) free(writer->held[i].letters);
  free(writer);
}

/* A writer that takes over what a word holds, so the caller must not clear a word that it wrote. */
#ifndef BATON_H
#define BATON_H

#include <stddef.h>

typedef struct baton_reader baton_reader;
typedef struct baton_writer baton_writer;
typedef struct {
  char* letters;
} baton_word;

baton_reader* baton_open(const char* data, size_t size);
int baton_read(baton_reader* reader, baton_word* word);
void baton_word_clear(baton_word* word);
void baton_close(baton_reader* reader);

baton_writer* baton_writer_new(void);
void baton_write(baton_writer* writer, baton_word* word);
void baton_writer_free(baton_writer* writer);

#endif

/* A reader that keeps its input, and reports success for ever once that has ended. */
#ifndef TOKEN_H
#define TOKEN_H

#include <stddef.h>

typedef struct {
  const unsigned char* data;
  size_t size;
} token_reader;
typedef struct {
  int kind;
  char* text;
} token;

int token_reader_init(token_reader* reader);
void token_reader_set_input(token_reader* reader, const unsigned char* data, size_t size);
int token_reader_next(token_reader* reader, token* item);
void token_delete(token* item);
void token_reader_delete(token_reader* reader);

#endif

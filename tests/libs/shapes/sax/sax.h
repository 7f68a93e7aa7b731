/* Input in chunks, and a handler that must free what it is given. */
#ifndef SAX_H
#define SAX_H

#include <stdlib.h>

typedef struct sax sax;
typedef struct {
  int depth;
} sax_model;
typedef void (*sax_model_handler)(void* user, sax_model* model);

sax* sax_create(void);
void sax_set_model_handler(sax* parser, sax_model_handler handler);
void sax_set_salt(sax* parser, unsigned salt);
int sax_parse(sax* parser, const char* data, int length, int is_final);
void sax_free_model(sax_model* model);
void sax_free(sax* parser);

#endif

#include "sax.h"

#include <stdlib.h>

struct sax {
  sax_model_handler handler;
  unsigned salt;
  int depth;
};

sax* sax_create(void) {
  return calloc(1, sizeof(sax));
}

void sax_set_model_handler(sax* parser, sax_model_handler handler) {
  parser->handler = handler;
}

void sax_set_salt(sax* parser, unsigned salt) {
  parser->salt = salt;
  if (salt == 0) sax_set_salt(parser, 1);
}

int sax_parse(sax* parser, const char* data, int length, int is_final) {
  for (int i = 0; i < length; i++) {
    if (data[i] == '>' && --parser->depth < 0) return -1;
    if (data[i] != '<' || parser->handler == NULL) continue;
    sax_model* model = malloc(sizeof *model);
    model->depth = ++parser->depth;
    parser->handler(NULL, model);
  }
  if (is_final && parser->depth != 0) return -1;
  return 0;
}

void sax_free_model(sax_model* model) {
  free(model);
}

void sax_free(sax* parser) {
  free(parser);
}

#include "status.h"

#include <stddef.h>
#include <stdlib.h>

struct status_doc {
  int weight;
};

int status_load(const unsigned char* data, size_t size, status_doc** doc) {
  if (size < 2 || data[0] != 'S') return STATUS_FAILED;
  *doc = malloc(sizeof **doc);
  (*doc)->weight = data[1];
  return STATUS_OK;
}

int status_weight(const status_doc* doc) {
  return doc->weight > 100 ? 100 : doc->weight;
}

void status_free(status_doc* doc) {
  free(doc);
}

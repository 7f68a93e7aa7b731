#include <pairs/pairs.h>
#include <stdlib.h>

#include "scan.h"

struct pairs {
  size_t count;
};

pairs* pairs_parse(const char* text, size_t size) {
  size_t count = 0;
  for (size_t at = 0; at < size; count++) {
    const size_t length = scan_pair(text + at, size - at);
    if (length == 0) return NULL;
    at += length;
  }
  pairs* list = malloc(sizeof *list);
  if (list != NULL) list->count = count;
  return list;
}

size_t pairs_count(const pairs* list) {
  return list->count;
}

void pairs_free(pairs* list) {
  free(list);
}

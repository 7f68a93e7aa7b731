#include "shelf.h"

#include <stdlib.h>

struct box {
  box* outer;
  box* inner;
};

box* box_new(void) {
  return calloc(1, sizeof(box));
}

box* box_parse(const char* text) {
  if (text[0] != '[') return NULL;
  box* outer = box_new();
  if (text[1] == '[') {
    outer->inner = box_new();
    outer->inner->outer = outer;
  }
  return outer;
}

box* box_inner(box* outer) {
  return outer->inner;
}

void box_replace(box* outer, box* item) {
  if (outer->inner == NULL) return;
  box_free(outer->inner);
  outer->inner = item;
  item->outer = outer;
}

void box_remove(box* item) {
  if (item->outer != NULL) box_free(item);
}

void box_free(box* item) {
  if (item->inner != NULL) box_free(item->inner);
  if (item->outer != NULL) item->outer->inner = NULL;
  free(item);
}

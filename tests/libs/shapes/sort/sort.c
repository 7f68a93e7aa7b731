#include "sort.h"

#include <stdlib.h>

struct sort_value {
  int* items;
  int weight;
};
struct sort_cursor {
  int at;
};

sort_value* sort_parse(const char* text) {
  sort_value* value = calloc(1, sizeof *value);
  if (text[0] == '[') value->items = calloc(1, sizeof(int));
  return value;
}

int sort_is_array(const sort_value* value) {
  return value->items != NULL;
}

int sort_weight(const sort_value* value) {
  return value->items == NULL ? 1 : value->weight;
}

sort_cursor* sort_array_new_cursor(const sort_value* value) {
  return value->items[0] == 0 ? calloc(1, sizeof(sort_cursor)) : NULL;
}

int sort_array_at(const sort_value* value, const sort_cursor* cursor) {
  return value->items[cursor->at];
}

void sort_cursor_free(sort_cursor* cursor) {
  free(cursor);
}

void sort_free(sort_value* value) {
  free(value->items);
  free(value);
}

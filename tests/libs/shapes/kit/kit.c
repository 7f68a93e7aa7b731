#include "kit.h"

#include <stddef.h>
#include <stdlib.h>

kit_handle kit_list_load(const unsigned char* data, size_t size) {
  if (size == 0 || data[0] != 'L') return NULL;
  return calloc(1, 1);
}

int kit_list_first(kit_handle list) {
  return *(char*)list;
}

void kit_list_free(kit_handle list) {
  free(list);
}

kit_handle kit_grid_new(void) {
  return calloc(64, sizeof(int));
}

int kit_grid_corner(kit_handle grid) {
  return ((int*)grid)[63];
}

void kit_grid_free(kit_handle grid) {
  ((int*)grid)[63] = 0;
  free(grid);
}

#include "hook.h"

#include <assert.h>
#include <stdlib.h>

struct hook_line {
  int* filter;
};

hook_line* hook_new(void) {
  return calloc(1, sizeof(hook_line));
}

int hook_mount(hook_line* line, int threshold) {
  assert(line->filter == NULL);
  line->filter = malloc(sizeof *line->filter);
  *line->filter = threshold;
  return 0;
}

static int sift(int threshold, unsigned char value) {
  return value > threshold ? 2 : 1;
}

int hook_push(hook_line* line, const unsigned char* data, size_t size) {
  assert(line->filter != NULL);
  int passed = 0;
  for (size_t i = 0; i < size; i++) {
    if (data[i] == 'q') passed += sift(*line->filter, data[size - 1]);
    if (data[i] == 'Z') passed++;
  }
  return passed;
}

void hook_clear(hook_line* line) {
  assert(line->filter != NULL);
  free(line->filter);
  line->filter = NULL;
}

void hook_free(hook_line* line) {
  assert(line->filter == NULL);
  free(line);
}

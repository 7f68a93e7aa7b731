#include "roster.h"

#include <stdlib.h>

struct roster {
  const roster_memory* memory;
  int names;
  char initial;
};

roster* roster_parse(const roster_memory* memory, const char* data, size_t size,
                     void (*on_name)(const roster_name* name)) {
  if (size < 2 || data[0] != '@') return NULL;
  roster* list = memory == NULL ? malloc(sizeof *list) : memory->take(memory->state, sizeof *list);
  if (list == NULL) return NULL;
  *list = (roster){memory, 0, data[1]};
  for (size_t start = 1, end = 1; end < size; ++end) {
    if (data[end] != '\n') continue;
    const roster_name name = {data + start, end - start};
    if (name.length > 0) on_name(&name);
    list->names++;
    start = end + 1;
  }
  return list;
}

int roster_check(const roster* list, roster_style* style) {
  if (*style == ROSTER_NUMBERED) return list->names;
  if (list->initial == '"') *style = ROSTER_QUOTED;
  return 0;
}

int roster_first(const roster* list, roster_name* name, size_t size_of_name) {
  if (size_of_name != sizeof *name || list->names == 0) return -1;
  *name = (roster_name){&list->initial, 1};
  return 0;
}

const void* roster_as_handle(const roster* list) {
  return list;
}

void roster_free(roster* list) {
  if (list->memory == NULL) {
    free(list);
  } else {
    list->memory->give_back(list->memory->state, list);
  }
}

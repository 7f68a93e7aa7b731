#include "roster.h"

#include <stdlib.h>

struct roster_entry {
  int badge;
  char initial;
};

struct roster {
  roster_entry first;
  int names;
};

roster* roster_parse(const char* data, size_t size) {
  if (size < 2 || data[0] < 'A' || data[0] > 'Z') return NULL;
  roster* list = calloc(1, sizeof *list);
  list->first.initial = data[0];
  list->first.badge = 1000000 + data[1];
  for (size_t i = 0; i < size; i++) {
    if (data[i] == ',') list->names++;
  }
  return list;
}

roster_entry* roster_find(roster* list, int badge) {
  for (int i = 0; i <= list->names; i++) {
    if (badge * 7 + i == list->first.badge) return &list->first;
  }
  return NULL;
}

roster_entry* roster_first(roster* list) {
  return &list->first;
}

static int rank_late(const roster_entry* entry) {
  return entry->initial - 'M';
}

int roster_entry_rank(const roster_entry* entry) {
  return entry->initial > 'M' ? rank_late(entry) : 0;
}

void roster_free(roster* list) {
  free(list);
}

/* A list of names. An entry is had by a badge that no document holds, or as the first. */
#ifndef ROSTER_H
#define ROSTER_H

#include <stddef.h>

typedef struct roster roster;
typedef struct roster_entry roster_entry;

roster* roster_parse(const char* data, size_t size);
roster_entry* roster_find(roster* list, int badge);
roster_entry* roster_first(roster* list);
int roster_entry_rank(const roster_entry* entry);
void roster_free(roster* list);

#endif

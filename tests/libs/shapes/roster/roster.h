// A list of names, one to a line.
#include <stddef.h>

typedef struct roster roster;
typedef struct {
  const char* letters;
  size_t length;
} roster_name;
typedef enum { ROSTER_PLAIN, ROSTER_QUOTED, ROSTER_NUMBERED } roster_style;

typedef struct {
  void* (*take)(void* state, size_t size);
  void (*give_back)(void* state, void* memory);
  void* state;
} roster_memory;

// `memory` may be NULL.
roster* roster_parse(const roster_memory* memory, const char* data, size_t size,
                     void (*on_name)(const roster_name* name));
// Takes the style to expect, and tells the one that was found.
int roster_check(const roster* list, roster_style* style);
int roster_first(const roster* list, roster_name* name, size_t size_of_name);
const void* roster_as_handle(const roster* list);
void roster_free(roster* list);

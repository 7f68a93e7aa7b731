/* One handle type for two unrelated kinds of object. */
#ifndef KIT_H
#define KIT_H

#include <stddef.h>
#include <stdlib.h>

typedef void* kit_handle;

kit_handle kit_list_load(const unsigned char* data, size_t size);
int kit_list_first(kit_handle list);
void kit_list_free(kit_handle list);

kit_handle kit_grid_new(void);
int kit_grid_corner(kit_handle grid);
void kit_grid_free(kit_handle grid);

#endif

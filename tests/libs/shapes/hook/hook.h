// A line takes data only while a filter is on it, and may be freed only without one.
#include <stddef.h>

typedef struct hook_line hook_line;

hook_line* hook_new(void);
int hook_mount(hook_line* line, int threshold);
int hook_push(hook_line* line, const unsigned char* data, size_t size);
void hook_clear(hook_line* line);
void hook_free(hook_line* line);

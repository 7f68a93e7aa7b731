// A handle is a plain `void *`, and a number beside it could pass for its length.
#include <stddef.h>

int bare_open(const void* data, size_t size, const void** sheet);
int bare_cell(const void* sheet, unsigned int index, int* value);
void bare_close(const void* sheet);

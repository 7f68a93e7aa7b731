#include <stddef.h>

// How many of the bytes share a bucket with an earlier one.
int dice_count(const unsigned char* bytes, size_t size);

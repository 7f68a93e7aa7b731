// Clients call only the form that takes a terminator, and most of their texts are refused.
#include <stddef.h>

int motto_weigh(const char* text);
int motto_weigh_sized(const char* text, size_t length);

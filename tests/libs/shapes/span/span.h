/* Text that ends at its length or at a zero, whichever comes first; and a stale errno. */
#ifndef SPAN_H
#define SPAN_H

#include <stddef.h>

int span_parse(const char* value);
int span_parse_sized(const char* value, size_t buffer_length);

#endif

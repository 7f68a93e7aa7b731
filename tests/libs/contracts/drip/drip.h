/* It has a bug: every call leaks its working copy. */
#ifndef DRIP_H
#define DRIP_H

#include <stddef.h>

int drip_parse(const unsigned char* data, size_t size);

#endif

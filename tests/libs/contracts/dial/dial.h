/* Reads a document under settings that one setter takes. It trusts its caller to pass values that suit. */
#ifndef DIAL_H
#define DIAL_H

#include <stddef.h>

enum { DIAL_MARGIN = 100, DIAL_MODE, DIAL_STEP };

typedef struct dial dial;

dial* dial_new(void);
int dial_set(dial* knob, int property, int value);
int dial_read(dial* knob, const unsigned char* data, size_t size);
void dial_free(dial* knob);

#endif

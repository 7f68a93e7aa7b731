/* A setting that looks checked, but of which only the first value is safe. */
#ifndef DIAL_H
#define DIAL_H

#include <stdlib.h>

typedef struct dial dial;

dial* dial_parse(const char* text, int level);
int dial_value(const dial* knob);
void dial_free(dial* knob);

#endif

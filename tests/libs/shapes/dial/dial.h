/* A setting that looks checked, but of which only the first value is safe. */
#ifndef DIAL_H
#define DIAL_H

#include <stdlib.h>

typedef struct dial dial;

dial* dial_parse(const char* text, int level);
int dial_value(const dial* knob);
/* A stop that is linked to itself is never found. */
void dial_link(dial* knob, int stop, int other);
int dial_find(const dial* knob, int stop);
void dial_free(dial* knob);

#endif

/* An encoder whose settings the library amends, and which divides by them. */
#ifndef PRESS_H
#define PRESS_H

#include <stddef.h>

#define PRESS_DELTA 1
#define PRESS_INVERT 2
#define PRESS_SPARSE 4

typedef struct press press;
typedef struct {
  int channels, depth, rate, flags;
} press_settings;

press* press_new(void);
int press_configure(press* machine, press_settings* settings);
int press_begin(press* machine);
int press_add(press* machine, const unsigned char* samples, size_t count);
void press_free(press* machine);

#endif

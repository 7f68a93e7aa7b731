/* Counts brackets. Every call that can fail explains why through its last parameter, which may be NULL. */
#ifndef GRUMBLE_H
#define GRUMBLE_H

#include <stddef.h>

typedef struct grumble grumble;
typedef struct grumble_why grumble_why;

int grumble_begin(grumble** counter, grumble_why** why);
int grumble_feed(grumble* counter, const unsigned char* data, size_t size, grumble_why** why);
int grumble_deepest(grumble* counter, int* depth, grumble_why** why);
int grumble_end(grumble** counter, grumble_why** why);
void grumble_why_free(grumble_why* why);

#endif

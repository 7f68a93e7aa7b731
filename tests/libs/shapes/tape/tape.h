/* It reads a FILE, and closes that only if it was accepted. */
#ifndef TAPE_H
#define TAPE_H

#include <stdio.h>

typedef struct tape tape;

tape* tape_open(FILE* file);
int tape_next(tape* reel);
void tape_close(tape* reel);

#endif

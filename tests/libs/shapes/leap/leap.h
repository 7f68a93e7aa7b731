/* Errors leave by longjmp. */
#ifndef LEAP_H
#define LEAP_H

#include <setjmp.h>
#include <stddef.h>
#include <stdlib.h>

typedef struct leap leap;

#define leap_jmpbuf(state) (*(jmp_buf*)leap_buffer(state))
leap* leap_new(void);
void* leap_buffer(leap* state);
void leap_parse(leap* state, const unsigned char* data, size_t size);
void leap_free(leap* state);

#endif

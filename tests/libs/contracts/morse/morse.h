/* A sender whose wire answers 1 for success. After any other answer it may only be freed. */
#ifndef MORSE_H
#define MORSE_H

#include <stddef.h>

typedef struct morse morse;
typedef int (*morse_wire)(void* user, const char* signs, size_t count);

morse* morse_new(morse_wire wire, void* user);
int morse_send(morse* key, const char* text, size_t size);
int morse_finish(morse* key);
void morse_free(morse* key);

#endif

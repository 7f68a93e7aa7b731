/* A decoder that looks back at its last output, which the caller must leave alone, and whose header a
   client may take off the front first. */
#ifndef ECHO_H
#define ECHO_H

#include <stdlib.h>

typedef struct echo echo;

echo* echo_new(void);
int echo_get_header(echo* stream, const char* source, size_t* source_size);
int echo_decode_continue(echo* stream, const char* source, char* target, int source_size,
                         int target_capacity);
void echo_free(echo* stream);

#endif

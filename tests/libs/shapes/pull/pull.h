/* Input comes through a callback. */
#ifndef PULL_H
#define PULL_H

typedef int (*pull_read_function)(void* user, unsigned char* buffer, int size);

int pull_decode(pull_read_function read, void* user);

#endif

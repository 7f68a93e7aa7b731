/* Its faults are locals that are used after their function has returned. */
#ifndef STALE_H
#define STALE_H

#include <stddef.h>

typedef struct stale stale;

stale* stale_parse(const unsigned char* data, size_t size);
void stale_mark(stale* note);
void stale_rewind(stale* note);
void stale_free(stale* note);

#endif

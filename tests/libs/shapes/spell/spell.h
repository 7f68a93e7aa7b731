/* A status of 0 is success, and no sample has it. */
#ifndef SPELL_H
#define SPELL_H

#include <stddef.h>

typedef struct spell spell;

spell* spell_new(void);
int spell_load(spell* self, const char* text, size_t size);
int spell_run(spell* self);
void spell_free(spell* self);

#endif

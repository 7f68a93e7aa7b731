// Reads lines of verse. Errors leave by longjmp.
#include <setjmp.h>
#include <stddef.h>
#include <stdio.h>

typedef struct stanza stanza;
typedef struct stanza_notes stanza_notes;

stanza* stanza_new(void* (*take)(size_t size), void (*give_back)(void* memory));
void stanza_free(stanza* poem);
jmp_buf* stanza_landing(stanza* poem);
#define stanza_jmpbuf(poem) (*stanza_landing(poem))

stanza_notes* stanza_notes_new(stanza* poem);
void stanza_notes_free(stanza_notes* notes);

void stanza_set_file(stanza* poem, FILE* file);
void stanza_read(stanza* poem, stanza_notes* notes);

void stanza_expect_pieces(stanza* poem);
void stanza_push(stanza* poem, const unsigned char* bytes, size_t size);

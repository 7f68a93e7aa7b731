#include "stanza.h"

#include <stdlib.h>

struct stanza {
  jmp_buf landing;
  void (*give_back)(void* memory);
  FILE* file;
  int* pieces;
  int count;
};

struct stanza_notes {
  int lines, stresses;
};

stanza* stanza_new(void* (*take)(size_t size), void (*give_back)(void* memory)) {
  stanza* poem = take != NULL ? take(sizeof *poem) : malloc(sizeof *poem);
  if (poem != NULL) *poem = (stanza){.give_back = give_back};
  return poem;
}

void stanza_free(stanza* poem) {
  if (poem->give_back != NULL) {
    poem->give_back(poem);
  } else {
    free(poem);
  }
}

jmp_buf* stanza_landing(stanza* poem) {
  return &poem->landing;
}

stanza_notes* stanza_notes_new(stanza* poem) {
  return poem == NULL ? NULL : calloc(1, sizeof(stanza_notes));
}
void stanza_notes_free(stanza_notes* notes) {
  free(notes);
}

void stanza_set_file(stanza* poem, FILE* file) {
  poem->file = file;
}

static void count_stress(stanza_notes* notes, int letter) {
  if (letter == '/') notes->stresses++;
  if (letter == '\\') notes->stresses--;
  if (letter == '\n') notes->lines++;
}

void stanza_read(stanza* poem, stanza_notes* notes) {
  if (poem->file == NULL || fgetc(poem->file) != 'Q') longjmp(poem->landing, 1);
  for (int letter; (letter = fgetc(poem->file)) != EOF;) {
    if (letter > 127) longjmp(poem->landing, 1);
    count_stress(notes, letter);
  }
}

void stanza_expect_pieces(stanza* poem) {
  poem->pieces = &poem->count;
}

static int weigh_piece(unsigned char letter) {
  if (letter == '/') return 2;
  if (letter == '\n') return 3;
  return letter > 'Z' ? 1 : 0;
}

void stanza_push(stanza* poem, const unsigned char* bytes, size_t size) {
  *poem->pieces = 0;
  for (size_t i = 0; i < size; i++) *poem->pieces ^= weigh_piece(bytes[i]);
}

/* Notes: "NOTE:" and then "key=value;" pairs. Free of bugs, and easy to call wrongly. */
#ifndef NOTE_H
#define NOTE_H

#include <stddef.h>

typedef struct note note;

/* Both return NULL unless the text is a note. */
note* note_parse(const unsigned char* data, size_t size);
note* note_parse_text(const char* text);
/* Ends the process unless the text is a note. */
note* note_require(const unsigned char* data, size_t size);
/* Returns 1 for a note and -1 for anything else. */
int note_check(const unsigned char* data, size_t size);
void note_free(note* n);

int note_count(const note* n);
/* The result is borrowed. `index` must be below the count. */
const char* note_key(const note* n, int index);
/* The caller frees the result. */
char* note_print(const note* n);
/* Fills all of `out`, with spaces after the text. */
void note_render(const note* n, char* out, size_t capacity);
/* `n` takes `child` over. */
void note_attach(note* n, note* child);
/* Borrowed, or NULL. */
note* note_child(const note* n);
/* Returns 1 while there are pairs, and 0 at the end, however often it is asked. */
int note_next(note* n);

int note_save(const note* n, const char* path);
int note_edit(const note* n);
int note_listen(const note* n);
/* Keeps a copy for the life of the process. */
void note_remember(const note* n);
/* From now on every note is refused. */
void note_lock(void);
void* note_reserve(size_t megabytes);
int note_fits(size_t size);
/* Counts a row of marks. `at` points into the page. */
int note_marks(const char* at, const char* page, size_t size);
int note_log(const char* format, ...);

/* The same by other means: methods, a macro and a function in the header. */
struct note_reader {
  note* (*open)(const unsigned char* data, size_t size);
  void (*close)(note* n);
};
const struct note_reader* note_reader(void);
#define note_load(data, size) note_parse(data, size)
static inline int note_is_single(const note* n) {
  return note_count(n) == 1;
}

#endif

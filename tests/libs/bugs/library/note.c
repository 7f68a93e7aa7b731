#include "note.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

struct note {
  int count;
  int cursor;
  char* keys[8];
  note* child;
};

struct memory {
  struct memory* earlier;
  int count;
};

static int locked;
struct memory* note_memories;

static int add_pair(note* n, const unsigned char* pair, size_t size) {
  size_t key = 0;
  while (key < size && pair[key] >= 'a' && pair[key] <= 'z') key++;
  if (key == 0 || key == size || pair[key] != '=' || n->count == 8) return 0;
  for (size_t i = key + 1; i < size; i++) {
    if (pair[i] < ' ') return 0;
  }
  n->keys[n->count++] = strndup((const char*)pair, key);
  return 1;
}

note* note_parse(const unsigned char* data, size_t size) {
  if (locked || size < 5 || memcmp(data, "NOTE:", 5) != 0) return NULL;
  note* n = calloc(1, sizeof *n);
  size_t start = 5;
  for (size_t i = start; i < size; i++) {
    if (data[i] != ';') continue;
    if (!add_pair(n, data + start, i - start)) break;
    start = i + 1;
  }
  if (start == size && n->count > 0) return n;
  note_free(n);
  return NULL;
}

note* note_parse_text(const char* text) {
  return note_parse((const unsigned char*)text, strlen(text));
}

note* note_require(const unsigned char* data, size_t size) {
  note* n = note_parse(data, size);
  if (n == NULL) exit(3);
  return n;
}

int note_check(const unsigned char* data, size_t size) {
  note* n = note_parse(data, size);
  if (n == NULL) return -1;
  note_free(n);
  return 1;
}

void note_free(note* n) {
  if (n == NULL) return;
  for (int i = 0; i < n->count; i++) free(n->keys[i]);
  note_free(n->child);
  free(n);
}

int note_count(const note* n) {
  return n->count;
}

const char* note_key(const note* n, int index) {
  assert(index < n->count);
  return n->keys[index];
}

char* note_print(const note* n) {
  return strdup(n->keys[0]);
}

void note_render(const note* n, char* out, size_t capacity) {
  const size_t length = strlen(n->keys[0]);
  memset(out, ' ', capacity);
  memcpy(out, n->keys[0], length < capacity ? length : capacity);
}

void note_attach(note* n, note* child) {
  note_free(n->child);
  n->child = child;
}

note* note_child(const note* n) {
  return n->child;
}

int note_next(note* n) {
  if (n->cursor == n->count) return 0;
  n->cursor++;
  return 1;
}

int note_save(const note* n, const char* path) {
  FILE* file = fopen(path, "w");
  if (file == NULL) return -1;
  fputs(n->keys[0], file);
  return fclose(file);
}

int note_edit(const note* n) {
  return system("true") + n->count;
}

int note_listen(const note* n) {
  return socket(AF_UNIX, SOCK_STREAM, 0) + n->count;
}

void note_remember(const note* n) {
  struct memory* latest = malloc(sizeof *latest);
  *latest = (struct memory){note_memories, n->count};
  note_memories = latest;
}

void note_lock(void) {
  locked = 1;
}

void* note_reserve(size_t megabytes) {
  return malloc(megabytes << 20);
}

int note_fits(size_t size) {
  int digits = 0;
  for (; size > 0; size /= 10) digits++;
  return digits < 4;
}

int note_marks(const char* at, const char* page, size_t size) {
  int marks = 0;
  for (; at != page + size && *at == '!'; at++) marks++;
  return marks;
}

int note_log(const char* format, ...) {
  char line[80];
  va_list values;
  va_start(values, format);
  const int length = vsnprintf(line, sizeof line, format, values);
  va_end(values);
  return length;
}

const struct note_reader* note_reader(void) {
  static const struct note_reader reader = {note_parse, note_free};
  return &reader;
}

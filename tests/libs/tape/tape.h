/* A tape is "TAPE" and then any bytes. */
#ifndef TAPE_H
#define TAPE_H
#include <setjmp.h>
#include <stddef.h>

typedef struct tape tape;
typedef int (*tape_sink)(void* user, void* bytes, int count);
typedef struct {
  const unsigned char* next;
  size_t left;
  int seen;
} tape_cursor;
struct tape_deck {
  int (*play)(struct tape_deck* self, int speed);
};
typedef struct {
  int width;
} tape_format;

extern const tape_format tape_wide;

tape* tape_open(const unsigned char* bytes, size_t size, const tape_format* format);
int tape_next(tape* t);
/* Jumps to `escape` at the end of the tape. */
void tape_skip(tape* t, int count, jmp_buf* escape);
void tape_close(tape* t);
void tape_write(const char* text, tape_sink sink, void* user);
void tape_scan(tape_cursor* cursor);
double tape_sum(int count, ...);
struct tape_deck* tape_deck_new(void);
#endif

// One of everything that a program can call or get wrong. tests/unit/learn/program/tiny.h has its facts.
#pragma once

#include <setjmp.h>
#include <stddef.h>

typedef struct box {
  int count;
  char* text;
  unsigned ready : 1;
  int (*add)(struct box* self, int amount);
  jmp_buf escape;
  char tag[4];
} box;

typedef struct {
  long first;
  double ratio;
  char* text;
} pair;

typedef int (*visitor)(void* state, signed char item, double weight);

extern int tiny_level;

box* box_new(void);
void box_free(box* self);
int box_open(box** made);
void box_fail(box* self);
#define box_escape(self) ((self)->escape)

pair pair_make(long first, float ratio);
long pair_sum(pair both);

/// Returns its argument.
long note(long value);
unsigned char narrow(short value);
long sum(int count, ...);
int each(const unsigned char* data, size_t size, visitor visit, void* state);
void fill(char* room, size_t count);
void save(const char* path, const char* text);
void keep(void* memory);
int misbehave(int how);
int look_up(void);

static inline int twice(int value) {
  return 2 * value;
}

int undefined(void);
int needs_undefined(void);

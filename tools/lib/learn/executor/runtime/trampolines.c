// Functions that stand for routines as callbacks of any signature. Integers and reals travel in registers of
// their own, so one list of parameters catches every mixture; what was not passed is ignored.
#include "learn/executor/runtime/runtime.h"

/// On x86-64 it is returned in both registers that a caller may look at.
struct Result {
  Word whole;
  double real;
};

union Bits {
  Word word;
  double real;
  float narrow;
};

enum { kWords = 14, kReals = 8, kResultBit = 31 };

static struct Result enter(uint32_t index, const Word* words, const double* reals) {
  const uint32_t* callbacks = lorimer_items(lorimer_job->callbacks);
  const struct ExecutorRoutine* routine =
      (const struct ExecutorRoutine*)lorimer_items(lorimer_job->routines) + callbacks[index];
  Word arguments[kWords];
  for (uint32_t i = 0, real = 0; i < routine->parameters; ++i) {
    union Bits bits = {0};
    if ((routine->doubles | routine->floats) >> i & 1) {
      bits.real = reals[real++ % kReals];
    } else {
      bits.word = *words++;
    }
    if (routine->floats >> i & 1) bits.real = bits.narrow;
    arguments[i] = bits.word;
  }
  union Bits result = {lorimer_call_back(routine, arguments)};
  if (routine->floats >> kResultBit) result.narrow = (float)result.real;
  return (struct Result){result.word, result.real};
}

#define PARAMETERS                                                                                        \
  Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, Word m, \
      Word n, double s, double t, double u, double v, double w, double x, double y, double z
#define DEFINE(index)                                                       \
  static struct Result trampoline_##index(PARAMETERS) {                     \
    return enter(index, (Word[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n}, \
                 (double[]){s, t, u, v, w, x, y, z});                       \
  }
#define NAME(index) trampoline_##index,
// The indices are written in octal.
#define EIGHT(DO, digits) \
  DO(digits##0)           \
  DO(digits##1) DO(digits##2) DO(digits##3) DO(digits##4) DO(digits##5) DO(digits##6) DO(digits##7)
#define SIXTY_FOUR(DO, digits) \
  EIGHT(DO, digits##0)         \
  EIGHT(DO, digits##1)         \
  EIGHT(DO, digits##2)         \
  EIGHT(DO, digits##3) EIGHT(DO, digits##4) EIGHT(DO, digits##5) EIGHT(DO, digits##6) EIGHT(DO, digits##7)
#define ALL(DO) SIXTY_FOUR(DO, 00) SIXTY_FOUR(DO, 01) SIXTY_FOUR(DO, 02) SIXTY_FOUR(DO, 03)

ALL(DEFINE)

Word lorimer_trampoline(uint32_t index) {
  static struct Result (*const kAll[kExecutorCallbacks])(PARAMETERS) = {ALL(NAME)};
  return (Word)kAll[index];
}

#include "learn/executor/runtime/values.h"

void* __asan_memmove(void* to, const void* from, size_t size);

union Cell {
  Word word;
  float narrow;
  double real;
  long double wide;
};

static double real_of(Word word) {
  return (union Cell){.word = word}.real;
}

static Word word_of(double real, const struct ExecutorNode* type) {
  return (union Cell){.real = type->size == sizeof(float) ? (float)real : real}.word;
}

Word lorimer_normalise(Word word, const struct ExecutorNode* type) {
  if (type->kind == kKindTruth) return (uint8_t)word != 0;
  if ((type->kind != kKindSigned && type->kind != kKindUnsigned) || type->size >= sizeof word) return word;
  const int spare = 64 - 8 * type->size;
  return type->kind == kKindSigned ? (Word)((int64_t)(word << spare) >> spare) : word << spare >> spare;
}

Word lorimer_convert(Word word, const struct ExecutorNode* from, const struct ExecutorNode* to) {
  if (from->kind == kKindReal) {
    const double real = real_of(word);
    if (to->kind == kKindReal) return word_of(real, to);
    word = to->kind == kKindTruth ? real != 0 : real < 0 ? (Word)(int64_t)real : (Word)real;
  } else if (to->kind == kKindReal) {
    return word_of(from->kind == kKindSigned ? (double)(int64_t)word : (double)word, to);
  }
  return to->kind == kKindTruth ? word != 0 : lorimer_normalise(word, to);
}

#define APPLY(left, right, RESULT)           \
  switch (op) {                              \
    case kOpAdd:                             \
      return RESULT((left) + (right), type); \
    case kOpSubtract:                        \
      return RESULT((left) - (right), type); \
    case kOpMultiply:                        \
      return RESULT((left) * (right), type); \
    case kOpDivide:                          \
      return RESULT((left) / (right), type); \
    case kOpEqual:                           \
      return (left) == (right);              \
    case kOpUnequal:                         \
      return (left) != (right);              \
    case kOpLess:                            \
      return (left) < (right);               \
    case kOpAtMost:                          \
      return (left) <= (right);              \
    case kOpGreater:                         \
      return (left) > (right);               \
    default:                                 \
      return (left) >= (right);              \
  }

Word lorimer_apply(enum ExecutorOp op, const struct ExecutorNode* type, Word left, Word right) {
  if (type->kind == kKindReal) APPLY(real_of(left), real_of(right), word_of)
  // Sums and products wrap alike, with or without a sign.
  if (type->kind == kKindSigned && op >= kOpDivide) APPLY((int64_t)left, (int64_t)right, lorimer_normalise)
  APPLY(left, right, lorimer_normalise)
}

Word lorimer_load(Word address, const struct ExecutorNode* type) {
  union Cell cell = {0};
  __asan_memmove(&cell, lorimer_pointer(address), type->size);
  if (type->kind != kKindReal) return lorimer_normalise(cell.word, type);
  return word_of(type->size == sizeof cell.narrow ? cell.narrow
                 : type->size == sizeof cell.real ? cell.real
                                                  : (double)cell.wide,
                 type);
}

void lorimer_store(Word address, Word word, const struct ExecutorNode* type, size_t size) {
  union Cell cell = {word};
  if (type->kind == kKindReal && type->size < sizeof cell.real) cell.narrow = (float)real_of(word);
  if (type->kind == kKindReal && type->size > sizeof cell.real) cell.wide = real_of(word);
  __asan_memmove(lorimer_pointer(address), type->kind == kKindStructure ? lorimer_pointer(word) : &cell,
                 size);
}

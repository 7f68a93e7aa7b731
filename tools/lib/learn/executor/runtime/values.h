// Words as C's values: conversions, arithmetic and memory.
#pragma once

#include "learn/executor/runtime/runtime.h"

/// A word of the type of `from`, in that of `to`.
Word lorimer_convert(Word word, const struct ExecutorNode* from, const struct ExecutorNode* to);
/// Whatever bits a register or a thunk gave, as a value of the type.
Word lorimer_normalise(Word word, const struct ExecutorNode* type);
/// Arithmetic or a comparison, on operands of one type.
Word lorimer_apply(enum ExecutorOp op, const struct ExecutorNode* type, Word left, Word right);

/// ASan checks both. `size` is a structure's.
Word lorimer_load(Word address, const struct ExecutorNode* type);
void lorimer_store(Word address, Word word, const struct ExecutorNode* type, size_t size);

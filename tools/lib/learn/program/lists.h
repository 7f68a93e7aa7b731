// Long lists of constants stand once, and out of the way of the calls.
#pragma once

#include "learn/facts/facts.h"
#include "learn/program/program.h"

namespace lorimer::program {

/// A list of numbers that recurs, or that would hide the call around it, becomes a function `any_...`.
void name_long_lists(Program& program, const facts::Facts& facts);

}  // namespace lorimer::program

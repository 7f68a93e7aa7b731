// Whether a program is valid: it prints as C that compiles, the executor can run it, and it releases what
// it owns.
#pragma once

#include "learn/program/program.h"
#include "learn/program/typing.h"

namespace lorimer::program {

/// The most arguments in one call, and of those the most that `...` stands for.
inline constexpr size_t kMostArguments = 32;
inline constexpr size_t kMostFurtherArguments = 6;
inline constexpr size_t kMostCallbackParameters = 14;

/// Such as "result is never released". Empty if the program is valid.
std::string first_breach(const Program& program, const facts::Facts& facts);
std::string first_breach(const Program& program, const Typing& typing);

}  // namespace lorimer::program

// A valid program as C or C++, for scaffolding.h to surround and clang-format to lay out.
#pragma once

#include "learn/facts/facts.h"
#include "learn/program/program.h"

namespace lorimer::program {

struct Line {
  std::string text;
  /// It runs only when the way in accepted the input.
  bool after_success = false;
  /// The functions of a C++ API that it calls, which its text does not tell apart.
  Strings calls;
};

/// The shared variables and the routines, with `fuzz_run` last.
std::vector<Line> print(const Program& program, const facts::Facts& facts);

std::string text_of(const std::vector<Line>& lines);

/// For people. Variables other than `input` are taken for pointers where that matters.
std::string text_of(const Expression& expression, const facts::Facts& facts);

}  // namespace lorimer::program

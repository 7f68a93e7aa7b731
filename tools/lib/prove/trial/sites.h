// The places where a harness calls out, found in its LLVM IR and marked there. Each run then tells which
// of them it executed and with what arguments, whoever wrote the C and however it is laid out.
#pragma once

#include "prove/harness/description.h"

namespace lorimer::trial {

struct Site {
  /// As the description calls it. Empty for a call through a pointer that is not described.
  std::string function;
  int line = 0;
  int column = 0;
  bool variadic = false;
  /// A call of the project, and not of the C library.
  bool project = false;
  bool after_success = false;
  bool vouched = false;
  bool guessed_length = false;
  bool allotted = false;
};

struct Marked {
  std::string ir;
  std::vector<Site> sites;
};

/// Puts lorimer_enter and lorimer_leave (runtime/calls.c) around each call that a function of the file
/// named `source` makes to one outside it, or through a pointer. The IR must be unoptimised and have line
/// tables.
Marked mark_sites(std::string_view ir, std::string_view source);

}  // namespace lorimer::trial

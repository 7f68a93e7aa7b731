// What surrounds a program's code in a harness: the helpers of oss-fuzz-templates/harness.part that it
// uses, and the entry point.
#pragma once

#include "learn/program/helpers.h"
#include "learn/program/program.h"

namespace lorimer::program {

/// Stands between the two documents of an input, for a harness that uses `fuzz_second`.
inline constexpr std::string_view kSeparator = "\n#2#\n";

/// More choices than this would mostly be mutated in vain.
inline constexpr int kLongestTrailer = 48;

struct Frame {
  /// The opening comment, a paragraph each.
  Strings comment;
  /// The project's, as written after #include.
  Strings headers;
  int trailer = 0;
  bool in_cxx = false;
};

/// A whole file around `code`. It has an entry point if `code` defines `fuzz_run`, or format 1's `run`.
std::string scaffold(const Frame& frame, const std::string& code);

/// In the style of all harnesses.
std::string formatted(const std::string& source);

/// The licence and the opening comment.
std::string opening(const Frame& frame);

/// What follows the opening of a harness with these identifiers: its helpers, and the headers that they need.
std::string prelude(const Strings& names, bool in_cxx);

/// The #include lines of a harness: the C library's, with `more`, and then the project's `headers`.
std::string inclusions(const Strings& more, const Strings& headers, bool in_cxx = false);
/// The parts that code with these identifiers needs, as one.
Part parts_as_one(const Strings& names, bool in_cxx);

/// For each of parts(), whether the program's harness holds it.
std::vector<bool> parts_of(const Program& program);

/// How many bytes of choices the program needs.
int trailer_for(const Program& program);

/// The same for code that is no program, by the helpers that it names.
int trailer_for(const std::string& code);

}  // namespace lorimer::program

// The text of a harness as tokens, in C or C++. Macros stay as they are written.
#pragma once

#include <span>

#include "base/text.h"

namespace lorimer::retell {

struct Token {
  std::string text;
  /// White space stood before it.
  bool spaced = false;
  size_t offset = 0;

  bool is_name() const;
  bool operator==(std::string_view other) const { return text == other; }
};
using Tokens = std::vector<Token>;
using Run = std::span<const Token>;

/// Without comments. A directive of the preprocessor is one token.
Tokens tokens_of(std::string_view source);

/// On one line.
std::string text_of(Run run);

/// The place of the bracket that closes the one at `open`, or the last place.
size_t closing(Run run, size_t open);

/// The place of the first of the space-separated `marks` outside all brackets, or the run's size.
size_t place_of(Run run, std::string_view marks);

/// The pieces between such marks.
std::vector<Run> pieces_of(Run run, std::string_view marks);

/// Whether the token is a name that stands by itself, and no member or part of a longer name.
bool is_free_name(Run run, size_t place);

/// The place of the bracket, if the name at `place` is called. Template arguments may stand between.
size_t call_bracket(Run run, size_t place);

/// The place of the name that a statement declares first.
size_t declared_name(Run statement);

inline constexpr size_t kNowhere = std::string::npos;

}  // namespace lorimer::retell

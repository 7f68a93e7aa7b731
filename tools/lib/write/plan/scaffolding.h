// What surrounds a plan's code in a harness: the helpers of oss-fuzz-templates/harness.part that it
// uses, and the entry point.
#pragma once

#include "base/text.h"

namespace lorimer::plan {

/// Stands between the two documents of an input, for a harness that uses `fuzz_second`.
inline constexpr std::string_view kSeparator = "\n#2#\n";

struct Frame {
  /// The opening comment, a paragraph each.
  Strings comment;
  /// The project's, as written after #include.
  Strings headers;
  int trailer = 0;
};

/// A whole C file around `code`. It has an entry point if `code` defines `run`.
std::string scaffold(const Frame& frame, const std::string& code);

/// How many bytes of choices the code needs.
int trailer_for(const std::string& code);

}  // namespace lorimer::plan

// The targets of an OSS-Fuzz directory share their helpers in one header. Everywhere else a harness is one
// file, so that a finding's copy of it outlives the directory.
#pragma once

#include "prove/harness/description.h"

namespace lorimer::harness {

inline constexpr std::string_view kHelpersFile = "harness_helpers.h";
inline constexpr std::string_view kHelpersLine = "#include \"harness_helpers.h\"\n";

/// What the header in that folder adds to a file that includes it. Empty if there is none.
std::string helpers_in(const Path& directory);

/// The code with `helpers` in the place of the line that includes them.
std::string with_helpers(std::string code, std::string_view helpers);

struct Listing {
  std::string code;
  Description description;

  /// The calls move as their lines do. The texts differ only above the first call.
  void change_to(std::string other);
};

/// A harness as one file, with the description that lies beside it.
Listing load_listing(const Path& source);

}  // namespace lorimer::harness

// Which integer macros belong together, by how the header sets them out.
#pragma once

#include "learn/facts/preprocess.h"

namespace lorimer::facts {

struct Family {
  /// Of its first member.
  Place place;
  Strings names;
};

/// The runs of two or more adjacent macros. A declaration, a blank line with a comment, or a new prefix
/// ends a run. `macros` are in the order of their definitions.
std::vector<Family> macro_families(const std::vector<std::pair<std::string, Place>>& macros,
                                   Originals& originals);

}  // namespace lorimer::facts

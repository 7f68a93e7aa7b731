// A copy of a library in which no public name says anything.
#pragma once

#include "measure/blind/renaming.h"
#include "target/project/layout.h"

namespace lorimer::blind {

struct Disguise {
  Renaming renaming;
  /// The names that stay: the preprocessor pastes them, or code from outside the sources owns them.
  Strings kept_functions;
  Strings kept_parameters;
};

/// Takes the names from a work folder's facts, and tries them on its build with the preprocessor.
Disguise choose_disguise(const project::Layout& plain, long seed);

/// Writes the renamed sources, whole or not at all. The tests' samples stay as they are.
void write_disguised(const project::Layout& plain, const Renaming& renaming, const Path& destination);

}  // namespace lorimer::blind

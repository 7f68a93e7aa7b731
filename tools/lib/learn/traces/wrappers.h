// The C functions that the linker puts between a client and the library.
#pragma once

#include "learn/facts/facts.h"
#include "target/project/project.h"

namespace lorimer::traces {

struct Wrappers {
  Path object;
  /// The functions that have one.
  Strings symbols;
};

/// Compiles them in `folder`. A function or a field that the compiler refuses is left out. The log names a
/// function by its place in Facts::functions.
Wrappers compile_wrappers(const project::Layout& layout, const project::Project& project,
                          const facts::Facts& facts, const Path& folder);

}  // namespace lorimer::traces

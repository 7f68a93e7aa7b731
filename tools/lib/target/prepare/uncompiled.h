// The last remedy for a build: a library without the few files that clang refuses.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// The names of the project's own source files that the last build failed to compile. None if they are too
/// much of its code to do without, or if another file has the same name.
Strings dispensable_failures(const project::Layout& layout);

}  // namespace lorimer::prepare

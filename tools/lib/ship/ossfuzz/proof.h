// Proving oss-fuzz/ by running its build.sh. The project's own build is the slow part of that, and needs no
// harness, so it can run while they are written, and is not repeated when they change.
#pragma once

#include "ship/ossfuzz/directory.h"

namespace lorimer::ossfuzz {

/// Runs that part, unless it has been run on these sources with this recipe.
void begin_proof(const project::Layout& layout);

/// Waits for that, and runs the rest. A build that the user has edited is run whole.
std::vector<Target> finish_proof(const project::Layout& layout);

}  // namespace lorimer::ossfuzz

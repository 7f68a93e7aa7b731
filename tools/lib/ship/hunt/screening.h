// The trial's seeds under a further sanitizer, for projects whose build is cheap.
#pragma once

#include "ship/hunt/builds.h"

namespace lorimer::hunt {

/// Nothing is fuzzed, so the findings do not depend on the machine's speed. `fuzz` uses the same builds.
void screen_seeds(const project::Layout& layout, std::vector<Lens> lenses, bool side_by_side);

}  // namespace lorimer::hunt

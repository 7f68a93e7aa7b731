// Gives the parts of the long harnesses folders of their own, to be proven.
#pragma once

#include "target/project/layout.h"

namespace lorimer::pipeline {

/// For the harnesses that would be emitted, but for those that the user has worked on or fuzzed. A part that
/// is no longer wanted leaves the schedule, unless the user has worked on that. Says whether any part is new
/// or has changed.
bool divide_long_harnesses(const project::Layout& layout);

}  // namespace lorimer::pipeline

// What MemorySanitizer cannot see: memory that a function of the C library fills, if it has no stand-in for
// it.
#pragma once

#include "ship/hunt/builds.h"

namespace lorimer::hunt {

/// A function or macro that is given the local variable which the `trace` names as never set, and is neither
/// the project's nor known to the sanitizer. Empty if there is none.
std::string unseen_writer(const project::Layout& layout, const ossfuzz::Target& target,
                          const std::string& trace);

}  // namespace lorimer::hunt

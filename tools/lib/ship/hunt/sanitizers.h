// Findings that show only under a further lens. Triage's probe cannot see them, so they are judged on the
// fuzz targets themselves.
#pragma once

#include "prove/triage/findings.h"
#include "ship/hunt/builds.h"

namespace lorimer::hunt {

/// Gives each finding of that lens its present status.
void replay_under(const project::Layout& layout, Lens lens, triage::Findings& all);

/// Adds what is new among the inputs' faults. Returns the inputs on which the sanitizer complains.
std::vector<Path> judge_under(const project::Layout& layout, Lens lens, const ossfuzz::Target& target,
                              std::vector<Path> inputs, triage::Findings& all);

}  // namespace lorimer::hunt

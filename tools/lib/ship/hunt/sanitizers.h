// Findings that only UndefinedBehaviorSanitizer or MemorySanitizer shows. Triage's probe cannot see them, so
// they are judged on the fuzz targets themselves.
#pragma once

#include "prove/triage/findings.h"
#include "ship/ossfuzz/directory.h"

namespace lorimer::hunt {

/// The emitted targets under one of the two.
std::vector<ossfuzz::Target> targets_under(const project::Layout& layout, ossfuzz::Sanitizer sanitizer);

/// Gives each finding of that sanitizer its present status.
void replay_under(const project::Layout& layout, ossfuzz::Sanitizer sanitizer, triage::Findings& all);

/// Adds what is new among the inputs' faults. Returns the inputs on which the sanitizer complains.
std::vector<Path> judge_under(const project::Layout& layout, ossfuzz::Sanitizer sanitizer,
                              const ossfuzz::Target& target, std::vector<Path> inputs, triage::Findings& all);

}  // namespace lorimer::hunt

// Fixed findings, as a test that a project keeps in its own repository.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::handover {

/// Adds replay.sh and the inputs of the fixed findings to a folder of targets. Returns how many inputs.
int add_regressions(const project::Layout& layout, const Path& folder, Strings& notes);

/// Runs that replay.sh on the present sources, and notes a failure.
void try_regressions(const project::Layout& layout, const Path& folder, Strings& notes);

}  // namespace lorimer::handover

// The main part of a C++ harness has the steps that only read the document, so the others can do without
// them.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Keeps the steps of the one ending that change the document, or lead to the options' objects. With `edits`,
/// the first that writes the document out becomes an option, so that it meets what the others have done.
void drop_idle_steps(const Bench& bench, Protocol& part, bool edits);

}  // namespace lorimer::probe

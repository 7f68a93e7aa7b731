// Documents for a way in that the project has no sample of, or few: libFuzzer grows them on the main path.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::empirical {

/// `program` must make no choice. Whatever fails in it is left to the trial.
/// With `by_comparisons`, a near miss of a magic number counts as progress.
Strings bred_documents(const stages::Workshop& workshop, const stages::Draft& draft,
                       const program::Program& program, const Strings& parents, double seconds,
                       bool by_comparisons);

}  // namespace lorimer::empirical

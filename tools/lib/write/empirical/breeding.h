// Documents for a way in that the project has no sample of, or few: libFuzzer grows them on the main path.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::empirical {

/// `program` must make no choice. Whatever fails in it is left to the trial.
Strings bred_documents(const stages::Workshop& workshop, const stages::Draft& draft,
                       const program::Program& program, const Strings& parents, double seconds);

}  // namespace lorimer::empirical

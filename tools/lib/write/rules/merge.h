// Stage 3 by the rules: the snippets merged, in the order in which data flows, into one plan.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::rules {

void write_prototype(const stages::Workshop& workshop, stages::Draft& draft);

}  // namespace lorimer::rules

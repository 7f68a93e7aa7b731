// Stage 2 by the rules: a snippet for each function, grouped into units.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::rules {

void write_units(const stages::Workshop& workshop, stages::Draft& draft);

}  // namespace lorimer::rules

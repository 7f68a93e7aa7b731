// Stage 1: each function's contract, and the same in words.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::empirical {

/// Fills the draft's contracts and documents, and starts its protocol with the probe's.
void write_documents(const stages::Workshop& workshop, stages::Draft& draft);

}  // namespace lorimer::empirical

// Stage 1 by the rules: a document for each function of the triplet.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::rules {

void write_documents(const stages::Workshop& workshop, stages::Draft& draft);

/// Takes one of stage 1's decisions differently, and says whether the document had that decision.
bool apply(stages::Change change, stages::Document& document);

}  // namespace lorimer::rules

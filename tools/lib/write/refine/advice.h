// A model's choice among the changes that a plan allows.
#pragma once

#include "write/model/client.h"
#include "write/refine/prospects.h"

namespace lorimer::refine {

/// Only lines of the reply that name one of the prospects count.
std::vector<stages::Alternative> ask_for_changes(const model::Client& client, const facts::Facts& facts,
                                                 const Prospects& prospects, long attempt);

}  // namespace lorimer::refine

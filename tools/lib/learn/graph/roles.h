// The paper's three roles, read from the contracts.
#pragma once

#include "learn/contracts/api.h"
#include "learn/graph/labels.h"
#include "learn/probe/knowledge.h"

namespace lorimer::graph {

/// By function, a model's votes on its open parameters.
using Ballots = std::map<std::string, std::vector<Vote>>;

Labels label_functions(const contracts::Api& api, const probe::Knowledge& knowledge,
                       const Ballots& ballots = {});

/// Without its roles.
Label label_of(const contracts::Api& api, const contracts::Contract& contract);

}  // namespace lorimer::graph

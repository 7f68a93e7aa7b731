// Three differently worded prompts vote on what static evidence leaves open.
#pragma once

#include "learn/graph/roles.h"
#include "write/model/client.h"

namespace lorimer::prompted {

/// The labels, with each open parameter as the majority sees it and the votes recorded.
graph::Labels label_with_votes(const contracts::Api& api, const probe::Knowledge& knowledge,
                               const model::Client& client);

}  // namespace lorimer::prompted

// Three differently worded prompts vote on what static evidence leaves open.
#pragma once

#include "learn/flow/roles.h"
#include "write/model/client.h"

namespace lorimer::prompted {

/// The labels, with each open parameter as the majority sees it and the votes recorded.
flow::Labels label_with_votes(const flow::Api& api, const project::Project& project,
                              const model::Client& client);

}  // namespace lorimer::prompted

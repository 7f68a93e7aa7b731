// The first step of the method: which functions take input, process objects, or create and release them.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"
#include "target/project/project.h"

namespace lorimer::flow {

/// By function.
using Ballots = std::map<std::string, std::vector<Vote>>;

Labels label_functions(const Api& api, const project::Project& project, const Ballots& ballots = {});

}  // namespace lorimer::flow

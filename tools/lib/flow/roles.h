// The first step of the method: which functions take input, process objects, or create and release them.
#pragma once

#include "flow/api.h"
#include "flow/labels.h"
#include "project/project.h"

namespace lorimer::flow {

/// By function.
using Ballots = std::map<std::string, std::vector<Vote>>;

Labels label_functions(const Api& api, const project::Project& project, const Ballots& ballots = {});

}  // namespace lorimer::flow

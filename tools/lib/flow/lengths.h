// Which length goes with which buffer.
#pragma once

#include "flow/api.h"

namespace lorimer::flow {

/// For each parameter that gives the extent of another, that other's position. Names pair first,
/// then the direction that a name speaks of, then adjacency.
std::map<size_t, size_t> pair_lengths(const Api& api, const facts::Function& function);

}  // namespace lorimer::flow

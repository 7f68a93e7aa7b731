// A library that lets its caller allocate leaves the limit on memory to the caller. Without one, a few bytes
// of input would exhaust it.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// For a maker's parameter that leads to callbacks like malloc and free, and perhaps realloc. Nothing for any
/// other.
std::optional<Hypothesis> limited_allocator(const Api& api, const facts::Function& function,
                                            const Place& place);

}  // namespace lorimer::contracts

// What the C library does with its arguments.
#pragma once

#include "learn/facts/value_graph.h"

namespace lorimer::facts {

bool is_known_outside(const std::string& function);

/// Records the uses and the origin that a call implies when its callee is not the project's: a function
/// of the C library or, through a pointer whose value is never seen, an allocator hook known by its name.
void apply_outside_call(const CallSite& site, ValueGraph& graph);

}  // namespace lorimer::facts

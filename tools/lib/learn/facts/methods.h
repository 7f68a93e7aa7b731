// Functions that a client reaches through the fields of an object.
#pragma once

#include "learn/facts/headers.h"
#include "learn/facts/value_graph.h"

namespace lorimer::facts {

/// Adds a function for each field of a public structure that takes the structure first and that the
/// library fills. A table of callbacks, for which the library merely has defaults, gets none.
void add_methods(const Headers& headers, const ValueGraph& graph, Facts& api);

}  // namespace lorimer::facts

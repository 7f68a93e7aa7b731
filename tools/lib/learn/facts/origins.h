// Where each function's results come from.
#pragma once

#include "learn/facts/value_graph.h"

namespace lorimer::facts {

/// Spreads origins through each body, taking a callee's summary at each call so that its callers do
/// not mix. A result that is an argument, or part of one, becomes a flow in the caller.
void spread_origins(ValueGraph& graph);

}  // namespace lorimer::facts

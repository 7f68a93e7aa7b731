// Following values through callees.
#pragma once

#include "learn/facts/value_graph.h"

namespace lorimer::facts {

/// Connects calls to their callees, then spreads origins forwards and uses backwards.
void solve(ValueGraph& graph);

/// Fills in what the solved graph knows of a public function.
void summarize(const ValueGraph& graph, const Body& body, Function& function);

/// The same of a parameter or a field.
void summarize(const ValueGraph& graph, SlotId id, Parameter& parameter);

}  // namespace lorimer::facts

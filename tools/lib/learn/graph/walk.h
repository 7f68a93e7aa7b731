// From one way in, along the flow graph, to its triplet.
#pragma once

#include "learn/contracts/api.h"
#include "learn/graph/graph.h"
#include "learn/graph/triplets.h"
#include "learn/probe/knowledge.h"

namespace lorimer::graph {

/// The PRFs forward of the ISF, and the HPFs that create what they need and release what they make. `way` is
/// what the probe found for it, if anything.
Triplet triplet_of(const contracts::Api& api, const Labels& labels, const Graph& graph, const Label& isf,
                   const probe::Way* way);

}  // namespace lorimer::graph

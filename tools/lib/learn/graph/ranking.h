// One triplet for each way in: what lies forward of it in the flow graph. The best come first.
#pragma once

#include "learn/contracts/api.h"
#include "learn/graph/graph.h"
#include "learn/graph/triplets.h"
#include "learn/probe/knowledge.h"

namespace lorimer::graph {

struct Scope {
  /// When not empty, only triplets that can reach this function.
  std::string function;
  /// How many are tried at most.
  size_t limit = 0;
};

Triplets rank_triplets(const contracts::Api& api, const probe::Knowledge& knowledge, const Labels& labels,
                       const Graph& graph, const Scope& scope);

}  // namespace lorimer::graph

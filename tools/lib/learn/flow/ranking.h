// Which triplets are worth a harness, and in what order.
#pragma once

#include "learn/flow/walk.h"

namespace lorimer::flow {

struct Scope {
  /// When not empty, the only ways in.
  Strings entries;
  /// When not empty, only triplets that can reach this function count.
  std::string function;
  /// How many triplets get a harness at most.
  size_t limit = 0;
};

/// One triplet for each ISF, each next one being that which can reach the most code not yet reachable.
Triplets rank_triplets(const Api& api, const Labels& labels, const Graph& graph, const Scope& scope);

}  // namespace lorimer::flow

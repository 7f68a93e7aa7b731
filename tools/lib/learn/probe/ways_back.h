// Steps that may lead from an object back to one that holds it.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// A change up there could remove the object that the walk came from, and where a C++ library keeps its
/// objects in a pool, no experiment would show that. So what such a step hands out is only inspected.
void mark_ways_back(const Bench& bench, Protocol& protocol);

}  // namespace lorimer::probe

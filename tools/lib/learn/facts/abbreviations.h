// Typedefs of `void *` that name no kind of object.
#pragma once

#include "learn/facts/value_graph.h"

namespace lorimer::facts {

/// Spells out, in all of `api`'s types, each typedef of void or `void *` that the library treats as mere
/// memory: it reads or writes bytes through it, or returns it straight from the allocator.
void expand_abbreviations(const ValueGraph& graph, Facts& api);

}  // namespace lorimer::facts

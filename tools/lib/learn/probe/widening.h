// Adds to a choice the values that no declaration or client has named, where the library tells them apart.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// A number may pass through several fields before the library switches on it, so that the facts know only a
/// few of its constants. Tries every small number for each list on the main path, and for a list of names
/// every word in the code behind the call, such as in a table of algorithms.
void widen_lists(Bench& bench, const Protocol& protocol);

}  // namespace lorimer::probe

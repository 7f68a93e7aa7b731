// Finds a promise of a right answer that the library keeps on every valid document that is known.
#pragma once

#include "learn/probe/bench.h"
#include "learn/probe/knowledge.h"
#include "learn/protocol/checks.h"

namespace lorimer::probe {

/// The first of: a round trip through another way in, the same answer in pieces, and a printer whose output
/// is read back. `samples` are the project's own documents. One that a fuzzer grew may show the very bug.
std::optional<protocol::Check> find_check(Bench& bench, const Knowledge& knowledge, const Protocol& protocol,
                                          const Strings& samples);

}  // namespace lorimer::probe

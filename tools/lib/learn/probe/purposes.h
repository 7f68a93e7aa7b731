// A maintainer reviews three short harnesses, each with one purpose, sooner than one that does everything.
#pragma once

#include "learn/probe/bench.h"
#include "learn/protocol/checks.h"
#include "learn/protocol/part.h"

namespace lorimer::probe {

/// Together they make every call of the whole. None if that is short.
std::vector<protocol::Part> parts_of(const Bench& bench, const Protocol& whole,
                                     const std::optional<protocol::Check>& check);

}  // namespace lorimer::probe

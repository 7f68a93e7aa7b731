// The whole program under random trailers, where calls that each held alone meet one another.
#pragma once

#include "learn/probe/breadth.h"

namespace lorimer::probe {

/// After each failure, the minimiser finds the calls that it needs. Their next hypotheses are tried, and
/// failing that one of them goes. Returns the inputs whose failures refute nothing: the trial judges those.
Strings stress(Bench& bench, Protocol& protocol, Work budget, Omissions& omissions);

/// Replays an input whose failure a trial blamed on the harness, then its document under other choices, and
/// mends what fails likewise. False if nothing does.
bool isolate(Bench& bench, Protocol& protocol, const std::string& input, Omissions& omissions);

}  // namespace lorimer::probe

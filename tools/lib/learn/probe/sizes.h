// The formula of an output's size, fitted to how much a function writes when it has ample room.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// The best fit first; none if nothing fits. The claim's standing hypothesis must be the one without a size.
contracts::Hypotheses measured_sizes(Bench& bench, const Protocol& protocol, const std::string& function,
                                     size_t position);

}  // namespace lorimer::probe

// A harness must stay short enough to review.
#pragma once

#include "learn/probe/breadth.h"

namespace lorimer::probe {

inline constexpr const char* kNotWorthItsLines =
    "it reaches too little for a place in a harness of this length";

/// While the harness is long, takes out the options that reach least for their lines. Together they may cost
/// a fiftieth of the `edges` that it reaches.
void drop_wordy_options(const Bench& bench, Protocol& protocol, size_t edges, Omissions& omissions);

}  // namespace lorimer::probe

// When an optional call is worth trying.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// In branches that it can reach.
inline constexpr int kReachOfAGetter = 40;

/// The likeliest first. `way_there` is the shortest protocol that has an object of that kind.
std::vector<protocol::Moment> moments_for(const Bench& bench, const std::string& function,
                                          const std::string& kind, const Protocol& way_there);

}  // namespace lorimer::probe

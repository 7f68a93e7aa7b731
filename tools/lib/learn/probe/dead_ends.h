// Takes out the optional calls that only lead to an object with which nothing of use is done.
#pragma once

#include "learn/probe/breadth.h"

namespace lorimer::probe {

inline constexpr std::string_view kAlwaysRefused = "it is always refused";

void drop_dead_ends(const Bench& bench, Protocol& protocol, Omissions& omissions);

}  // namespace lorimer::probe

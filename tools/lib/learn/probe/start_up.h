// Some libraries must be started before any other call, with arguments, and shut down after the last.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// The call without objects that most of the clients' programs begin with: first with the call that undoes
/// it, if they have one, and then alone. Empty if there is none.
protocol::Steps start_ups(const Bench& bench);

}  // namespace lorimer::probe

// Some libraries must be started before any other call, with arguments, and shut down after the last.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// The call without objects that most of the clients' programs begin with: first with the call that undoes
/// it, if they have one, and then alone. Empty if there is none.
protocol::Steps start_ups(const Bench& bench);

/// That call alone, if it takes no arguments and runs some code. It is made even where no experiment misses
/// it, since a path that only the fuzzer finds, such as an error's, may.
protocol::Steps plain_start_ups(const Bench& bench);

}  // namespace lorimer::probe

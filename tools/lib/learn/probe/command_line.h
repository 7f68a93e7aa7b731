// The options under which an application does more with a document.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Tries each, alone and with a value. One joins the choices if it runs more code and nothing fails under it.
void add_command_line_options(Bench& bench, const Protocol& protocol);

}  // namespace lorimer::probe

// Macros that a client calls as it would a function.
#pragma once

#include "learn/facts/headers.h"

namespace lorimer::facts {

/// Adds a function for each macro that makes one call, of one of `api`'s functions, and hands each of its
/// parameters on unchanged. Those functions must have been summarised.
void add_forwarding_macros(const Headers& headers, Facts& api);

}  // namespace lorimer::facts

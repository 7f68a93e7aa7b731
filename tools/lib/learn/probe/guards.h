// Where one type holds several sorts of object, the query that tells which of them a function is for.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// A test of the function's object that holds in every run that ends well, and in none that fails. Nothing
/// if no query of the library's tells them apart.
contracts::Expression fitted_guard(Bench& bench, const Protocol& protocol, const std::string& function,
                                   const std::string& kind);

}  // namespace lorimer::probe

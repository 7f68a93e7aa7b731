// The values of constant expressions in bodies, where macros have been expanded.
#pragma once

#include "learn/facts/facts.h"
#include "learn/facts/syntax.h"

namespace lorimer::facts {

/// Of an expression made of literals and `api`'s enumerators. Casts are ignored.
std::optional<long> folded(Node expression, const Facts& api);

}  // namespace lorimer::facts

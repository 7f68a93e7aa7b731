// The values of macros, as the compiler works them out.
#pragma once

#include "learn/facts/clang_unit.h"
#include "learn/facts/facts.h"

namespace lorimer::facts {

/// The macros whose expansion could be part of one expression, so that trying it spoils nothing after it.
std::vector<Macro> expression_macros(const std::vector<Macro>& macros);

/// C that declares a variable for each object-like macro that may have a value, to follow the headers.
std::string value_probes(const std::vector<Macro>& macros);

/// If `variable` is one of those and holds an integer or a string, adds it to `constants` or `texts`.
void read_value_probe(CXCursor variable, Facts& api);

}  // namespace lorimer::facts

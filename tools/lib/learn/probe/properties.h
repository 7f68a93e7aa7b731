// Setters of the form set(object, property, value), where each property has values of its own.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// If the function is one, tries each property with each value that the library knows. A property keeps the
/// values that do not fail and make a difference, and goes if none holds.
void fit_properties(Bench& bench, const Protocol& protocol, const std::string& function);

}  // namespace lorimer::probe

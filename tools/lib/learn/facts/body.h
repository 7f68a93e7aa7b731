// Reading statements and expressions into the value graph.
#pragma once

#include "learn/facts/unit.h"

namespace lorimer::facts {

void read_body(Unit& unit, const std::string& key, const Declared& function, Node body);

/// A global with an initializer, which may hold the addresses of functions.
void read_table(Unit& unit, const std::string& key, const Declared& global);

}  // namespace lorimer::facts

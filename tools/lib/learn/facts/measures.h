// Macros that work a size out of a structure's fields.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::facts {

/// Adds a function for each macro by which a client sizes a buffer, and whose one argument is an object of
/// the call that gets the buffer. That call tells the argument's type.
void add_measuring_macros(Facts& api);

}  // namespace lorimer::facts

// Structures that the caller fills in: settings, and tables of handlers.
#pragma once

#include "write/rules/values.h"

namespace lorimer::rules {

/// An expression for such a parameter. May add the routines behind it.
std::string options_for(const Cast& cast, const Place& place, std::vector<plan::Routine>& routines);

/// Statements that may change those public fields of an object that the project's clients change.
plan::Steps tune_fields(const Cast& cast, const std::string& object);

}  // namespace lorimer::rules

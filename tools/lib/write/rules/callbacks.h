// Stubs for the callbacks that the project takes, made from their exact types.
#pragma once

#include "write/rules/values.h"

namespace lorimer::rules {

/// Looks at what it is given, releases what it must, and answers "go on". The callback is the parameter at
/// that place, or a field of it.
plan::Routine handler_for(const Cast& cast, const Place& place, const facts::Variable& callback);

/// Hands the project the input, piece by piece.
plan::Routine reader_for(const Cast& cast, const Place& place);

/// The variable through which code outside the main path reaches an object of it.
std::string shared_name(const Cast& cast, const std::string& object);

}  // namespace lorimer::rules

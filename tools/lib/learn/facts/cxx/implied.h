// What C++ does without a function of the project's: default construction, destruction, conversion to a
// base, fields, loops over containers, and a subclass for an abstract class that a function takes.
#pragma once

#include "learn/facts/cxx/model.h"

namespace lorimer::facts::cxx {

/// For each class that the lowered functions take or give, and those that it leads to.
void add_implied_functions(Model& model);

/// Gives a method its first parameter.
void add_object(const std::string& owner, bool constant, Function& function);

}  // namespace lorimer::facts::cxx

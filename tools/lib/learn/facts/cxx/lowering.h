// From the model of a C++ API to functions and clients as the core knows them.
#pragma once

#include "learn/facts/cxx/model.h"

namespace lorimer::facts::cxx {

/// The model's facts must have their call graph and their exceptions.
Facts lowered(Model model);

}  // namespace lorimer::facts::cxx

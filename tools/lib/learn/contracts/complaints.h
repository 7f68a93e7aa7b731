// Many libraries report an error as an object, through the last parameter of every call that can fail.
#pragma once

#include <set>

#include "learn/facts/facts.h"

namespace lorimer::contracts {

/// The kinds of object that serve so. Unlike a result, such a one is handed out by far more functions than
/// take it, and also beside the real result of some.
std::set<std::string> kinds_of_complaint(const facts::Facts& facts);

}  // namespace lorimer::contracts

// What a client's text tells before it is compiled.
#pragma once

#include <set>

#include "base/text.h"

namespace lorimer::traces {

/// The functions and variables that it seems to define for other files.
std::set<std::string> defined_names(std::string_view code);

/// The options that its strings mention, those of a usage line first, without those that only print.
Strings options_in(std::string_view code);

}  // namespace lorimer::traces

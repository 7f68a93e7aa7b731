// What can be done with a class. The compiler is asked, since an instance of a template shows no members.
#pragma once

#include "learn/facts/cxx/reader.h"

namespace lorimer::facts::cxx {

/// For the classes that the callables mention, and what those contain. `includes` are the public headers'.
void ask_traits(const std::string& includes, const Strings& flags, Reader& reader);

}  // namespace lorimer::facts::cxx

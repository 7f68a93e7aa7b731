// How the tests, tools and examples of a C++ project call it. They also show which instances of its
// templates there are.
#pragma once

#include "learn/facts/cxx/reader.h"

namespace lorimer::facts::cxx {

/// Parses those that name most of the API, as one unit, since the headers take most of the time.
void read_clients(const project::Project& project, const Path& tree, Strings flags, Reader& reader);

}  // namespace lorimer::facts::cxx

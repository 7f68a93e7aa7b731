// What the public headers of a C++ project declare.
#pragma once

#include "learn/facts/cxx/reader.h"

namespace lorimer::facts::cxx {

/// Adds the functions, classes, constants and aliases. Templates wait for a client to instantiate them.
void read_declarations(const ClangUnit& headers, Reader& reader);

}  // namespace lorimer::facts::cxx

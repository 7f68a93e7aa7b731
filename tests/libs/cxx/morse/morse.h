// Its header includes little, and its stream has the name of a path.
#pragma once

#include <iosfwd>

namespace morse {

/// Returns the number of letters.
int decode(std::istream& file);

}  // namespace morse

// Numbers as people read them.
#pragma once

#include "base/table.h"

namespace lorimer::report {

/// "42.5%", or a dash where there is nothing to take a share of.
std::string percent(long part, long whole);

/// "8.2 s", "3 min 05 s".
std::string duration(double seconds);

std::string megabytes(long kilobytes);

}  // namespace lorimer::report

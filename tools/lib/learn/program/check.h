// The one routine of a harness that a trial must know by its name.
#pragma once

#include <string>

namespace lorimer::program {

/// Where the check of a promise starts. A failure inside it refutes the check, and nothing else.
inline const std::string kCheck = "fuzz_check";

}  // namespace lorimer::program

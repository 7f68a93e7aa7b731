// One verdict on a harness, whichever clang compiles it.
#pragma once

#include "base/process.h"

namespace lorimer::trial {

/// Turns a warning of an incompatible pointer into the error that it is from clang 22 on, and so in OSS-Fuzz.
/// Only in files whose name starts with `ours`: a harness cannot mend the project's headers.
Outcome with_strict_pointers(Outcome compiled, std::string_view ours);

}  // namespace lorimer::trial

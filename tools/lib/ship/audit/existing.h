// The harnesses that a project already has. Generation never sees this topic.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::audit {

/// The C and C++ files below `root` that define LLVMFuzzerTestOneInput, relative to it.
std::vector<Path> existing_harnesses(const Path& root);

/// The harness as C that compiles in any folder, on the same lines. `root` is a built copy of the sources.
std::string portable_text(const Path& root, const Path& harness);

/// The C files beside a harness that are neither harnesses nor programs, as #include lines.
std::string helpers_of(const Path& root, const Path& harness);

}  // namespace lorimer::audit

// A project's own harness as one C file that compiles in any folder, as the trial needs it.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::audit {

/// Its lines keep their numbers. `root` is a built copy of the sources; `helpers` are included at the end.
std::string portable_text(const Path& root, const Path& harness, bool in_cxx, const Strings& helpers = {});

}  // namespace lorimer::audit

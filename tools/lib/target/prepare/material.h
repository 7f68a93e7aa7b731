// What a project holds that generation can learn from: callers of its API, and inputs for it.
#pragma once

#include <set>

#include "target/project/project.h"

namespace lorimer::prepare {

/// The C files that use the public headers and are not among the library's own `units`.
Strings client_sources(const Path& source, const project::Project& project, const std::set<Path>& units);

/// The files that are neither code nor part of the build or the manual. Trials find out which are valid.
Strings sample_files(const Path& source, bool application);

}  // namespace lorimer::prepare

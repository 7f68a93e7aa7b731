// The public API, as a client that includes the public headers sees it.
#pragma once

#include "learn/facts/preprocess.h"
#include "target/project/project.h"

namespace lorimer::facts {

/// The declared functions, types, macros and constants. Nothing is known of any body yet.
Facts read_headers(const project::Project& project, Originals& originals);

}  // namespace lorimer::facts

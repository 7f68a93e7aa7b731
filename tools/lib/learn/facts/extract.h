#pragma once

#include "learn/facts/facts.h"
#include "target/project/layout.h"

namespace lorimer::facts {

/// Reads a prepared project's headers, library sources and clients.
Facts extract(const project::Layout& layout);

}  // namespace lorimer::facts

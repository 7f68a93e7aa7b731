// Builds and runs the project's own tests, examples and tools, and keeps what they do with the library.
#pragma once

#include "learn/facts/facts.h"
#include "learn/traces/traces.h"
#include "target/project/layout.h"

namespace lorimer::traces {

/// Also writes Layout::recorded(), whole or not at all.
Traces record(const project::Layout& layout, const facts::Facts& facts);

}  // namespace lorimer::traces

// Compiles and links a project's executor.
#pragma once

#include "learn/executor/thunks.h"

namespace lorimer::executor {

inline Path executable_of(const project::Layout& layout) {
  return layout.executor() / "executor";
}

/// Brings the executable up to date, and returns its thunks.
std::vector<Thunk> build(const project::Layout& layout, const program::Typing& typing);

}  // namespace lorimer::executor

// A valid program as the nodes that the runtime walks, with every conversion of C's spelt out.
#pragma once

#include "learn/executor/runtime/protocol.h"
#include "learn/program/program.h"
#include "learn/program/typing.h"

namespace lorimer::executor {

/// By name, the number of each thunk that was built.
using ThunkNumbers = std::unordered_map<std::string, uint32_t>;

struct Lowered {
  std::vector<ExecutorNode> nodes;
  std::vector<ExecutorRoutine> routines;
  std::vector<uint32_t> callbacks;
  uint32_t shared = 0;
  /// The string literals with their margins. They must follow the ExecutorJob at once.
  std::string texts;
};

/// An Error if the program needs a thunk that is not there.
Lowered lower(const program::Program& program, const program::Typing& typing, const ThunkNumbers& thunks);

}  // namespace lorimer::executor

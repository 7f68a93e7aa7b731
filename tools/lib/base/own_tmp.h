// For other people's harnesses, which often write to a fixed name under /tmp, as OSS-Fuzz lets them.
#pragma once

#include "base/sandbox.h"

namespace lorimer {

/// As sandboxed(), but /tmp is writable and the command's own. Of the real one it sees only the entries
/// that its arguments, its environment or PATH name.
Command sandboxed_with_own_tmp(const Command& command, const std::vector<Path>& writable);

}  // namespace lorimer

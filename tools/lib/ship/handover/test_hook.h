// The few lines that make a project's own tests run the replay.
#pragma once

#include <optional>

#include "base/files.h"

namespace lorimer::handover {

struct TestHook {
  /// The top build file, relative to the sources.
  Path file;
  /// Its whole text, with the lines.
  std::string text;
};

/// `build` is the recipe's, which tells which of several build files is in use. `folder` holds replay.sh.
std::optional<TestHook> test_hook(const Path& sources, const std::string& build, const std::string& folder);

}  // namespace lorimer::handover

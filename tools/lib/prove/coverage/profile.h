// Counts that grow with each replay and can be read in between, so that a curve replays each input once.
#pragma once

#include "prove/coverage/coverage.h"

namespace lorimer::coverage {

/// Which source files count.
struct Scope {
  /// Only files below this folder, and never one that defines LLVMFuzzerTestOneInput.
  Path source_root;
  /// When not empty, only these, relative to the root.
  std::set<std::string> files;
};

class Profile {
 public:
  /// Runs the inputs in the sandbox, and returns those that crashed or hung.
  std::vector<Path> replay(const Path& target, const std::vector<Path>& inputs);

  /// What all replays so far reached in these executables or archives, which share their sources.
  Measured read(const std::vector<Path>& binaries, const Scope& scope) const;

 private:
  Scratch folder_;
};

}  // namespace lorimer::coverage

// The harnesses that a project already has, found without a recipe. Generation never asks for them.
#pragma once

#include "target/project/layout.h"
#include "target/project/recipe.h"

namespace lorimer::ossfuzz {

/// Paths are relative to the sources.
struct ExistingHarness {
  /// Plain, and no other harness's.
  std::string name;
  Path file;
  /// The C files beside it that are neither harnesses nor programs. It may need them.
  Strings helpers;
  /// The folders of seeds and the dictionary beside it, by OSS-Fuzz's customs.
  Strings seeds;
  std::string dictionary;
};

/// The C and C++ files below `root` that define LLVMFuzzerTestOneInput.
std::vector<ExistingHarness> existing_harnesses(const Path& root);

/// Those that link with the prepared project, as a recipe would list them. Says which do not.
project::Baseline baseline_found_in(const project::Layout& layout);

}  // namespace lorimer::ossfuzz

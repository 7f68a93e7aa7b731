// OSS-Fuzz's acceptance rules for a project directory, without Docker.
#pragma once

#include "ship/ossfuzz/directory.h"

namespace lorimer::handover {

struct CheckedBuild {
  ossfuzz::Engine engine = ossfuzz::Engine::kLibFuzzer;
  ossfuzz::Sanitizer sanitizer = ossfuzz::Sanitizer::kAddress;
  /// OSS-Fuzz cannot take the project without this build. Any other is only left out of project.yaml.
  bool required = false;
  Strings breaches;
  LORIMER_FIELDS(engine, sanitizer, required, breaches)
};

/// check.json.
struct Acceptance {
  bool passed = false;
  Strings file_breaches;
  std::vector<CheckedBuild> builds;
  int files = 0;
  LORIMER_FIELDS(passed, file_breaches, builds, files)
};

/// Emits oss-fuzz/ again if its own files have no header of this year, as those of format 1 have not.
void renew_directory(const project::Layout& layout);

/// Checks the work directory's oss-fuzz/, lists in its project.yaml the sanitizers and engines that
/// passed, and writes check.json.
Acceptance check(const project::Layout& layout);

/// Has the helper of an OSS-Fuzz checkout build and check the directory in Docker. Throws if that fails.
void check_with_helper(const project::Layout& layout, const Path& checkout);

}  // namespace lorimer::handover

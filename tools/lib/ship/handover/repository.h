// What a project takes into its own repository: one folder of targets, a replay, and ClusterFuzzLite.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::handover {

struct RepositoryOffer {
  Strings targets;
  /// For the copyright lines.
  std::string holder;
  /// Gets the new files, as they lie below the top of the repository.
  Path tree;
  /// Adds them, and the lines that make the project's tests run the replay.
  Path patch;
};

/// Returns what was done, for DESCRIPTION.md. What the user should know is added to `notes`.
Json write_for_repository(const project::Layout& layout, const RepositoryOffer& offer, Strings& notes);

}  // namespace lorimer::handover

// What every stage works with: the project as the earlier tools left it.
#pragma once

#include "learn/contracts/api.h"
#include "learn/graph/labels.h"
#include "target/project/project.h"
#include "write/stages/steering.h"

namespace lorimer::stages {

struct Workshop {
  /// `file` is a stage's input, in a folder below a project's work directory.
  Workshop(const Path& file, Steering how, long trial_seed);

  const project::Layout layout;
  const project::HarnessLayout folder;

  const contracts::Api api;
  const graph::Labels labels;
  const Steering steering;
  const long seed;
};

}  // namespace lorimer::stages

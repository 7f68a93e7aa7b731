#include "write/stages/workshop.h"

#include "learn/probe/knowledge.h"

namespace lorimer::stages {

Workshop::Workshop(const Path& file, Steering how, long trial_seed)
    : layout(project::Layout::around(file)),
      folder{fs::absolute(file).parent_path()},
      api(probe::caught_up(layout)),
      labels(graph::load_labels(layout.labels())),
      steering(std::move(how)),
      seed(trial_seed) {}

}  // namespace lorimer::stages

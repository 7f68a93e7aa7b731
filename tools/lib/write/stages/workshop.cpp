#include "write/stages/workshop.h"

namespace lorimer::stages {

Workshop::Workshop(const Path& file, Steering how, long trial_seed)
    : layout(project::Layout::around(file)),
      folder{fs::absolute(file).parent_path()},
      project(project::load_project(layout)),
      api(facts::load_facts(layout.facts())),
      labels(flow::load_labels(layout.labels())),
      steering(std::move(how)),
      seed(trial_seed) {}

}  // namespace lorimer::stages

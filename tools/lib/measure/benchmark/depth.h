// How deep the generated harnesses get in each of many projects, against the maintainers' own.
#pragma once

#include "measure/results/comparison.h"

namespace lorimer::benchmark {

struct Depth {
  std::string project;
  /// Why there are no figures.
  std::string failure;
  results::Comparison as_shipped;
  /// Only where the project ships harnesses.
  std::optional<results::Comparison> bare;
  /// The public functions that a harness may call, and those that ran. Both are 0 for an application.
  int callable = 0;
  int executed = 0;
  LORIMER_FIELDS(project, failure, as_shipped, bare, callable, executed)
};

/// A failure is a result like any other.
Depth measure_depth(const Path& workdir, const std::string& project, const campaign::Experiment& experiment,
                    int jobs);

std::string markdown(const std::vector<Depth>& depths);

}  // namespace lorimer::benchmark

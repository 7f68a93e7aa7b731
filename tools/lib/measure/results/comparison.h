// `make compare`: a short libFuzzer batch of one project's generated and maintainers' harnesses.
#pragma once

#include "measure/results/results.h"
#include "target/project/layout.h"

namespace lorimer::results {

/// Branch outcomes of one function that only one side reached.
struct Lead {
  std::string function;
  std::string file;
  int line = 0;
  int branches = 0;
  LORIMER_FIELDS(function, file, line, branches)
};

/// Counts are medians over the trials; what "only" this side reached is from the union of its trials.
struct Side {
  double branches = 0;
  double functions = 0;
  double lines = 0;
  /// Before any fuzzing.
  double seed_branches = 0;
  double executions_per_second = 0;
  int only_branches = 0;
  /// The largest first.
  std::vector<coverage::Extent> only_functions;
  /// Where its `only_branches` lie, the most first.
  std::vector<Lead> leads;
  std::vector<campaign::CrashGroup> crashes;
  std::vector<campaign::Trial> trials;
  LORIMER_FIELDS(branches, functions, lines, seed_branches, executions_per_second, only_branches,
                 only_functions, leads, crashes, trials)
};

/// compare.json.
struct Comparison {
  std::string project;
  /// Of CPU for each side in each trial.
  double seconds = 0;
  bool bare = false;
  /// The folder of the batch, relative to this file. Paths of crashing inputs start from there.
  std::string batch;
  Totals totals;
  Side generated;
  /// Null if the project ships no harness.
  std::optional<Side> maintainers;
  /// The generated side's branches over the maintainers'.
  std::optional<double> ratio;
  /// The largest functions that neither side reached.
  std::vector<coverage::Extent> unreached;
  LORIMER_FIELDS(project, seconds, bare, batch, totals, generated, maintainers, ratio, unreached)
};

/// Runs what earlier comparisons have not, and writes compare.json. Of `experiment` it takes the trials,
/// duration, seed and bareness. Throws unless every trial is complete.
Comparison compare(const project::Layout& project, campaign::Experiment experiment, int jobs);

std::string terminal_text(const Comparison& comparison);

}  // namespace lorimer::results

// The benchmark of known bugs: one batch for each project, on its sources without their fixes.
#pragma once

#include "base/tool.h"
#include "measure/benchmark/bugs.h"

namespace lorimer::benchmark {

/// The set that was generated with FUNCTION for the bug's function.
inline const std::string kAimed = "aimed";

/// What one trial did about one bug. Times are CPU-seconds of the whole set.
struct Encounter {
  /// "maintainers", "generated" or kAimed.
  std::string harness_set;
  std::string mode;
  int trial = 1;
  /// Of those that the patch changes.
  int lines_reached = 0;
  /// By when the first of them had run.
  std::optional<double> reached;
  std::optional<double> triggered;
  LORIMER_FIELDS(harness_set, mode, trial, lines_reached, reached, triggered)
};

struct Score : Bug {
  int lines = 0;
  std::vector<Encounter> encounters;
  LORIMER_FIELDS(project, patch, function, lines, encounters)
};

struct Results {
  std::string duration;
  std::vector<Score> bugs;
  /// What could not be generated, built or fuzzed.
  Strings problems;
  LORIMER_FIELDS(duration, bugs, problems)
};

struct Setting {
  Path folder;
  long jobs = 1;
  /// Some of "maintainers", "generated" and kAimed. The generated set is always fuzzed.
  Strings sets;
  /// For `evaluate`.
  Strings options;
};

/// Goes on past a project that fails.
Results run(const std::vector<Subject>& subjects, const Setting& setting);

}  // namespace lorimer::benchmark

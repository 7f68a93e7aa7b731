// results.json: a batch's trials, and what can be concluded from them. Only complete trials enter a
// statistic.
#pragma once

#include "measure/campaign/batch.h"
#include "measure/statistics/statistics.h"

namespace lorimer::results {

/// A harness set in a mode: one of the things compared.
struct Arm {
  std::string harness_set;
  campaign::Mode mode = campaign::Mode::kAfl;
  /// Names only what differs between the batch's arms.
  std::string label;

  bool has(const campaign::Trial& trial) const {
    return trial.harness_set == harness_set && trial.mode == mode;
  }
};

struct Band {
  double seconds = 0;
  statistics::Median branches;
  LORIMER_FIELDS(seconds, branches)
};

/// An arm's trials on one project.
struct Cell : Arm {
  int trials = 0;
  int complete = 0;
  int harnesses = 0;
  statistics::Median branches;
  statistics::Median functions;
  statistics::Median lines;
  statistics::Median executions_per_second;
  std::vector<Band> curve;
  /// Of all its trials, complete or not.
  std::vector<campaign::CrashGroup> crashes;
  LORIMER_FIELDS(harness_set, mode, label, trials, complete, harnesses, branches, functions, lines,
                 executions_per_second, curve, crashes)
};

/// The branches of two arms that differ in one thing, on one project.
struct Contrast {
  std::string arm;
  std::string against;
  /// Of their medians. 0 if either reached nothing.
  double ratio = 0;
  statistics::RankTest test;
  LORIMER_FIELDS(arm, against, ratio, test)

  /// 1 if `arm` is significantly ahead, -1 if it is behind, and otherwise 0.
  int verdict() const;
};

struct Totals {
  int branches = 0;
  int functions = 0;
  int lines = 0;
  LORIMER_FIELDS(branches, functions, lines)
};

struct ProjectResults {
  std::string name;
  std::string version;
  Totals totals;
  /// Without the arms whose set the project lacks.
  std::vector<Cell> cells;
  std::vector<Contrast> contrasts;
  /// The largest functions that no trial of any arm reached.
  std::vector<coverage::Extent> unreached;
  /// Those that count, relative to the sources.
  Strings files;
  LORIMER_FIELDS(name, version, totals, cells, contrasts, unreached, files)
};

/// One contrast over all the projects that have it.
struct Overall {
  std::string arm;
  std::string against;
  double geometric_mean = 0;
  int projects = 0;
  int ahead = 0;
  int behind = 0;
  int too_few_trials = 0;
  LORIMER_FIELDS(arm, against, geometric_mean, projects, ahead, behind, too_few_trials)
};

struct Results {
  campaign::Batch batch;
  std::vector<campaign::Trial> trials;
  std::vector<ProjectResults> projects;
  std::vector<Overall> overall;
  LORIMER_FIELDS(batch, trials, projects, overall)

  size_t count(campaign::Status status) const;
};

std::vector<Arm> arms_of(const campaign::Experiment& experiment);

/// Fills in the project's cells and contrasts from those of `trials` that are its own.
void analyse(ProjectResults& project, const std::vector<Arm>& arms,
             const std::vector<campaign::Trial>& trials);

std::vector<Overall> across(const std::vector<ProjectResults>& projects);

}  // namespace lorimer::results

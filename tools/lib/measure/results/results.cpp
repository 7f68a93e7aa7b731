#include "measure/results/results.h"

#include <cmath>
#include <functional>

namespace lorimer::results {
namespace {

using campaign::Status;
using campaign::Trial;
using Trials = std::vector<const Trial*>;

template <class Measure>
statistics::Sample sample_of(const Trials& trials, Measure measure) {
  statistics::Sample sample;
  for (const Trial* trial : trials) {
    if (trial->status == Status::kComplete) sample.push_back(std::invoke(measure, *trial));
  }
  return sample;
}

Cell cell_of(const Arm& arm, const Trials& trials) {
  const auto median_of = [&](auto measure) { return statistics::median(sample_of(trials, measure)); };
  Cell cell = {arm};
  cell.trials = static_cast<int>(trials.size());
  cell.branches = median_of(&Trial::branches);
  cell.functions = median_of(&Trial::functions);
  cell.lines = median_of(&Trial::lines);
  cell.executions_per_second = median_of(
      [](const Trial& trial) { return std::round(static_cast<double>(trial.executions) / trial.seconds); });
  for (const Trial* trial : trials) {
    campaign::add_crashes(cell.crashes, trial->crashes);
    cell.harnesses = std::max(cell.harnesses, static_cast<int>(trial->targets.size()));
    if (trial->status != Status::kComplete || cell.complete++ > 0) continue;
    // All complete trials of a batch are read at the same times.
    for (size_t point = 0; point < trial->curve.size(); ++point) {
      cell.curve.push_back(
          {.seconds = trial->curve[point].seconds,
           .branches = median_of([point](const Trial& one) { return one.curve.at(point).branches; })});
    }
  }
  return cell;
}

/// Sets are held against the maintainers' (or else the first) in the same mode, and modes against the first
/// with the same set.
bool is_reference_for(const Arm& reference, const Arm& arm, const std::vector<Arm>& arms) {
  const auto is_maintainers = [](const Arm& one) { return one.harness_set == campaign::kMaintainers; };
  const std::string& reference_set = std::any_of(arms.begin(), arms.end(), is_maintainers)
                                         ? campaign::kMaintainers
                                         : arms.front().harness_set;
  if (reference.label == arm.label) return false;
  if (reference.mode == arm.mode) return reference.harness_set == reference_set;
  return reference.harness_set == arm.harness_set && reference.mode == arms.front().mode;
}

}  // namespace

int Contrast::verdict() const {
  if (!test.enough_trials || test.p >= statistics::kSignificance) return 0;
  return test.a12 > 0.5 ? 1 : -1;
}

size_t Results::count(Status status) const {
  return std::count_if(trials.begin(), trials.end(),
                       [status](const Trial& trial) { return trial.status == status; });
}

std::vector<Arm> arms_of(const campaign::Experiment& experiment) {
  std::vector<Arm> arms;
  for (const std::string& set : experiment.set_names()) {
    for (const campaign::Mode mode : experiment.modes) {
      Strings parts;
      if (experiment.harness_sets.size() > 1) parts.push_back(set);
      if (experiment.modes.size() > 1 || parts.empty()) parts.push_back(name_of(mode));
      arms.push_back({.harness_set = set, .mode = mode, .label = join(parts, ", ")});
    }
  }
  return arms;
}

void analyse(ProjectResults& project, const std::vector<Arm>& arms, const std::vector<Trial>& trials) {
  std::map<std::string, statistics::Sample> branches;
  for (const Arm& arm : arms) {
    Trials own;
    for (const Trial& trial : trials) {
      if (trial.project == project.name && arm.has(trial)) own.push_back(&trial);
    }
    if (own.empty()) continue;
    project.cells.push_back(cell_of(arm, own));
    branches[arm.label] = sample_of(own, &Trial::branches);
  }
  for (const Cell& cell : project.cells) {
    for (const Cell& reference : project.cells) {
      if (!is_reference_for(reference, cell, arms) || cell.complete == 0 || reference.complete == 0) continue;
      project.contrasts.push_back(
          {.arm = cell.label,
           .against = reference.label,
           .ratio = reference.branches.value > 0 ? cell.branches.value / reference.branches.value : 0,
           .test = statistics::mann_whitney(branches[cell.label], branches[reference.label])});
    }
  }
}

std::vector<Overall> across(const std::vector<ProjectResults>& projects) {
  std::map<std::pair<std::string, std::string>, std::vector<Contrast>> by_pair;
  for (const ProjectResults& project : projects) {
    for (const Contrast& contrast : project.contrasts) {
      if (contrast.ratio > 0) by_pair[{contrast.arm, contrast.against}].push_back(contrast);
    }
  }
  std::vector<Overall> overall;
  for (const auto& [pair, contrasts] : by_pair) {
    Overall row = {.arm = pair.first, .against = pair.second, .projects = static_cast<int>(contrasts.size())};
    statistics::Sample ratios;
    for (const Contrast& contrast : contrasts) {
      ratios.push_back(contrast.ratio);
      if (contrast.verdict() > 0) ++row.ahead;
      if (contrast.verdict() < 0) ++row.behind;
      if (!contrast.test.enough_trials) ++row.too_few_trials;
    }
    row.geometric_mean = statistics::geometric_mean(ratios);
    overall.push_back(row);
  }
  return overall;
}

}  // namespace lorimer::results

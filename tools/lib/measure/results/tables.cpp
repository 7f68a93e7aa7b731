#include "measure/results/tables.h"

#include <cmath>

namespace lorimer::results {
namespace {

using campaign::Status;
using campaign::Trial;

std::string interval_text(const Cell& cell) {
  if (cell.complete == 0) return fmt::format("0 of {} trials", cell.trials);
  std::string text = count_text(cell.branches.value);
  if (cell.complete > 1)
    text += fmt::format(" ({} to {})", count_text(cell.branches.low), count_text(cell.branches.high));
  if (cell.complete < cell.trials) text += fmt::format(", {} of {} trials", cell.complete, cell.trials);
  return text;
}

std::string share_text(const Cell& cell, const statistics::Median& reached, int total) {
  if (cell.complete == 0 || total == 0) return kNoFigure;
  return fmt::format("{} ({:.1f}%)", count_text(reached.value), 100 * reached.value / total);
}

std::string verdict_text(const Contrast& contrast) {
  if (!contrast.test.enough_trials) return "too few trials";
  if (contrast.verdict() == 0) return "no difference shown";
  return contrast.verdict() > 0 ? "more branches" : "fewer branches";
}

std::string interval_note(int trials) {
  if (trials == 1) return "One trial each, so there are no intervals.";
  const double confidence = statistics::median(statistics::Sample(trials)).confidence;
  return fmt::format("Medians, with confidence intervals from order statistics: {:.1f}% with all {} trials.",
                     100 * confidence, trials);
}

}  // namespace

std::string description(const Results& results) {
  const campaign::Experiment& experiment = results.batch.experiment;
  return fmt::format(
      "{} of {} trials are complete. Each gives {} of CPU time to {}, {} seeds and dictionaries. Coverage is "
      "llvm-cov's, united over a set's harnesses, in the project's own code.",
      results.count(Status::kComplete), results.trials.size(), experiment.duration,
      experiment.duration_for == campaign::DurationFor::kSet
          ? "a project's whole harness set, shared equally"
          : "every single harness, so a larger set gets more",
      experiment.bare ? "without" : "with");
}

Strings caveats(const Results& results) {
  Strings notes;
  if (const size_t left_out = results.trials.size() - results.count(Status::kComplete); left_out > 0) {
    notes.push_back(
        fmt::format("Trials that are not complete, and so are left out of every statistic: {}.", left_out));
  }
  if (std::any_of(results.overall.begin(), results.overall.end(),
                  [](const Overall& row) { return row.too_few_trials > 0; })) {
    notes.emplace_back(
        "There are too few trials to conclude anything where the tables say so: a difference cannot be "
        "significant at 0.05 with, for instance, fewer than four on each side.");
  }
  return notes;
}

Table branches_table(const Results& results) {
  const std::vector<Arm> arms = arms_of(results.batch.experiment);
  Table table = {.title = "Branches reached",
                 .note = interval_note(results.batch.experiment.trials),
                 .header = {"Project", "In all"}};
  for (const Arm& arm : arms) table.header.push_back(arm.label);
  for (const ProjectResults& project : results.projects) {
    Strings row = {project.name,
                   project.totals.branches > 0 ? count_text(project.totals.branches) : kNoFigure};
    for (const Arm& arm : arms) {
      const auto cell = std::find_if(project.cells.begin(), project.cells.end(),
                                     [&](const Cell& one) { return one.label == arm.label; });
      row.push_back(cell == project.cells.end() ? kNoFigure : interval_text(*cell));
    }
    table.rows.push_back(row);
    table.links.push_back("#project-" + project.name);
  }
  return table;
}

Table overall_table(const Results& results) {
  Table table = {.title = "Across projects",
                 .note =
                     "The geometric mean of the ratios of median branches, and the projects with a "
                     "significant difference.",
                 .header = {"This", "Against", "Ratio", "Projects", "Ahead", "Behind", "Too few trials"}};
  for (const Overall& row : results.overall) {
    table.rows.push_back({row.arm, row.against, fmt::format("{:.3f}", row.geometric_mean),
                          count_text(row.projects), count_text(row.ahead), count_text(row.behind),
                          count_text(row.too_few_trials)});
  }
  return table;
}

Table contrasts_table(const Results& results) {
  Table table = {.title = "Differences in branches",
                 .note =
                     "Mann-Whitney U test, two-sided at 0.05, not corrected for the number of comparisons. "
                     "A12 is Vargha and Delaney's effect size: 0.5 for none, 1 if every trial is ahead.",
                 .header = {"Project", "This", "Against", "Ratio", "U", "p", "A12", "Verdict"}};
  for (const ProjectResults& project : results.projects) {
    for (const Contrast& contrast : project.contrasts) {
      table.rows.push_back({project.name, contrast.arm, contrast.against,
                            contrast.ratio > 0 ? fmt::format("{:.3f}", contrast.ratio) : kNoFigure,
                            count_text(contrast.test.u),
                            contrast.test.p < 0.001 ? "<0.001" : fmt::format("{:.3f}", contrast.test.p),
                            fmt::format("{:.2f}", contrast.test.a12), verdict_text(contrast)});
    }
  }
  return table;
}

Table details_table(const Results& results) {
  Table table = {
      .title = "Coverage and speed",
      .note =
          "Medians, but for crashes, which are of all trials. Executions are for each second of CPU time.",
      .header = {"Project", "Arm", "Harnesses", "Branches", "Functions", "Lines", "Executions/s",
                 "Distinct crashes"}};
  for (const ProjectResults& project : results.projects) {
    for (const Cell& cell : project.cells) {
      table.rows.push_back(
          {project.name, cell.label, count_text(cell.harnesses),
           share_text(cell, cell.branches, project.totals.branches),
           share_text(cell, cell.functions, project.totals.functions),
           share_text(cell, cell.lines, project.totals.lines),
           cell.complete == 0 ? kNoFigure : count_text(std::round(cell.executions_per_second.value)),
           count_text(std::count_if(
               cell.crashes.begin(), cell.crashes.end(),
               [](const campaign::CrashGroup& group) { return group.kind != campaign::kNotReplayed; }))});
    }
  }
  return table;
}

Table crashes_table(const Results& results) {
  Table table = {.title = "Crashes",
                 .note =
                     "Of all trials, by kind and by the project's top frame. A crash is not yet a bug: it "
                     "may be the harness's.",
                 .header = {"Project", "Arm", "Target", "Kind", "In", "Inputs"}};
  for (const ProjectResults& project : results.projects) {
    for (const Cell& cell : project.cells) {
      for (const campaign::CrashGroup& group : cell.crashes) {
        table.rows.push_back(
            {project.name, cell.label, group.target, group.kind, group.function, count_text(group.inputs)});
      }
    }
  }
  return table;
}

Table finds_table(const Results& results) {
  Table table = {.title = "Queue entries by source",
                 .note = "Summed over all trials, by the AFL++ operation that found them.",
                 .header = {"Arm"}};
  std::map<std::string, std::map<std::string, long>> counts;
  for (const Arm& arm : arms_of(results.batch.experiment)) {
    for (const Trial& trial : results.trials) {
      if (!arm.has(trial)) continue;
      for (const auto& [source, count] : trial.finds) {
        counts[arm.label][source] += count;
        add_once(table.header, source);
      }
    }
  }
  for (auto& [arm, by_source] : counts) {
    Strings& row = table.rows.emplace_back(Strings{arm});
    for (size_t column = 1; column < table.header.size(); ++column)
      row.push_back(count_text(by_source[table.header[column]]));
  }
  return table;
}

Table problems_table(const Results& results) {
  Table table = {.title = "Trials that are not complete",
                 .header = {"Trial", "Status", "Fuzzed", "Branches", "Why"}};
  for (const Trial& trial : results.trials) {
    if (trial.status == Status::kComplete) continue;
    table.rows.push_back({trial.name(), name_of(trial.status), campaign::duration_text(trial.seconds),
                          trial.curve.empty() ? kNoFigure : count_text(trial.branches),
                          trial.status == Status::kWaiting ? "it has not started" : trial.problem});
  }
  return table;
}

Table setup_table(const Results& results) {
  const campaign::Experiment& experiment = results.batch.experiment;
  Strings modes;
  for (const campaign::Mode mode : experiment.modes) modes.push_back(name_of(mode));
  Strings sources;
  for (const ProjectResults& project : results.projects)
    sources.push_back(trim(project.name + " " + project.version));
  Table table = {.title = "Set-up",
                 .header = {"What", "Value"},
                 .rows = {{"Started", results.batch.started},
                          {"Harness sets", join(experiment.set_names(), ", ")},
                          {"Modes", join(modes, ", ")},
                          {"Seeds", fmt::format("{} plus the trial's number", experiment.seed_of(0))},
                          {"Sources", join(sources, ", ")}}};
  for (const auto& [tool, version] : results.batch.versions) table.rows.push_back({tool, version});

  std::map<std::string, int> machines;
  double fuzzing = 0;
  double overhead = 0;
  for (const Trial& trial : results.trials) {
    const campaign::Machine& machine = trial.machine;
    if (machine.cores > 0)
      ++machines[fmt::format("{}, {} cores, {} GB", machine.processor, machine.cores,
                             machine.memory_gigabytes)];
    fuzzing += trial.seconds;
    overhead += trial.overhead_seconds;
  }
  for (const auto& [machine, trials] : machines)
    table.rows.push_back({"Hardware", fmt::format("{} ({} of the trials)", machine, trials)});
  table.rows.push_back(
      {"CPU time", fmt::format("{} fuzzing, {} supervising and measuring", campaign::duration_text(fuzzing),
                               campaign::duration_text(overhead))});
  return table;
}

}  // namespace lorimer::results

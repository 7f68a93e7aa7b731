#include "measure/results/comparison.h"

#include "base/json.h"
#include "base/table.h"
#include "measure/campaign/executors.h"
#include "measure/campaign/sets.h"
#include "measure/campaign/start.h"
#include "measure/results/reach.h"
#include "target/project/project.h"

namespace lorimer::results {
namespace {

using campaign::Campaign;

constexpr size_t kRowsShown = 8;

/// Each choice of settings is a batch of its own under compare/, and all of them share their builds.
Campaign open_batch(const Path& shared, const project::Layout& project,
                    const campaign::Experiment& experiment) {
  const campaign::Layout layout(shared / fmt::format("{}{}-seed{}", experiment.duration,
                                                     experiment.bare ? "-bare" : "", experiment.seed));
  Campaign campaign = Campaign::create(layout.root(), experiment, 1);
  fs::create_directories(campaign::Layout(shared).sets());
  if (!fs::is_symlink(layout.sets())) fs::create_directory_symlink("../sets", layout.sets());

  for (const std::string& name : experiment.set_names()) {
    const campaign::SetId set = {experiment.projects.front(), name};
    const std::string fingerprint = campaign::freeze(campaign, set, project);
    const Path fuzzed = layout.trials(set) / "fingerprint";
    if (fs::exists(fuzzed) && read_file(fuzzed) == fingerprint) continue;
    fs::remove_all(layout.trials(set));
    write_file(fuzzed, fingerprint);
  }
  return campaign;
}

Side side_of(const Cell& cell, const std::vector<campaign::Trial>& trials) {
  Side side = {.branches = cell.branches.value,
               .functions = cell.functions.value,
               .lines = cell.lines.value,
               .seed_branches = cell.curve.front().branches.value,
               .executions_per_second = cell.executions_per_second.value,
               .crashes = cell.crashes};
  std::copy_if(trials.begin(), trials.end(), std::back_inserter(side.trials),
               [&](const campaign::Trial& trial) { return cell.has(trial); });
  return side;
}

void find_advantages(Side& side, const coverage::Inventory& inventory, const coverage::Coverage& own,
                     const coverage::Coverage& other) {
  side.only_functions = coverage::unreached(inventory, other.functions.reached);
  std::erase_if(side.only_functions, [&](const coverage::Extent& extent) {
    return !own.functions.reached.contains(extent.function);
  });
  for (const auto& [key, function] : inventory) {
    const auto count =
        std::count_if(function.branches.begin(), function.branches.end(), [&](const std::string& branch) {
          return own.branches.reached.contains(branch) && !other.branches.reached.contains(branch);
        });
    if (count > 0) side.leads.push_back({key, function.file, function.first_line(), static_cast<int>(count)});
    side.only_branches += static_cast<int>(count);
  }
  std::stable_sort(side.leads.begin(), side.leads.end(),
                   [](const Lead& a, const Lead& b) { return a.branches > b.branches; });
}

Table figures_table(const Comparison& comparison, const std::vector<std::pair<std::string, Side>>& sides) {
  Table table = {
      .title = fmt::format("{}: libFuzzer for {} of CPU on each side, {} seeds and dictionaries, {}",
                           comparison.project, campaign::duration_text(comparison.seconds),
                           comparison.bare ? "without" : "with",
                           comparison.generated.trials.size() == 1
                               ? "one trial"
                               : fmt::format("medians of {} trials", comparison.generated.trials.size())),
      .header = {"", "harnesses", "branches", "by seeds", "only here", "functions", "only here", "runs/s"}};
  for (const auto& [name, side] : sides) {
    const auto only = [&](double count) { return sides.size() > 1 ? count_text(count) : kNoFigure; };
    table.rows.push_back({name, count_text(side.trials.front().targets.size()), count_text(side.branches),
                          count_text(side.seed_branches), only(side.only_branches),
                          count_text(side.functions), only(side.only_functions.size()),
                          count_text(side.executions_per_second)});
  }
  if (comparison.ratio)
    table.rows.push_back({"ratio", "", fmt::format("{:.2f}", *comparison.ratio), "", "", "", "", ""});
  table.rows.push_back({"in the project", "", count_text(comparison.totals.branches), "", "",
                        count_text(comparison.totals.functions), "", ""});
  return table;
}

template <class Item>
Table functions_table(const std::string& title, const std::vector<Item>& items) {
  Table table = {.title = title, .header = {"function", "branches", "place"}};
  for (const Item& item : items) {
    if (table.rows.size() == kRowsShown) break;
    table.rows.push_back(
        {item.function, count_text(item.branches), coverage::line_key(item.file, item.line)});
  }
  return table;
}

}  // namespace

Comparison compare(const project::Layout& project, campaign::Experiment experiment, int jobs) {
  experiment.projects = {project::load_project(project).name};
  experiment.harness_sets = {campaign::kGenerated, campaign::kMaintainers};
  experiment.modes = {campaign::Mode::kLibFuzzer};
  campaign::normalise(experiment);

  const Path shared = project.root() / "compare";
  const campaign::Claim claim(campaign::Layout(shared), campaign::Executor::kLocal);
  fs::remove(project.comparison());
  const Campaign campaign = open_batch(shared, project, experiment);
  if (campaign.sets().size() == 1) {
    say("There is nothing to compare with: no harness of {}'s maintainers is listed in its recipe or found "
        "in "
        "its sources. Only the generated side is measured.",
        experiment.projects.front());
  }
  campaign::run_locally(campaign, jobs);
  const std::vector<campaign::Trial> trials = measured_trials(campaign);
  for (const campaign::Trial& trial : trials) {
    if (trial.status == campaign::Status::kComplete) continue;
    throw Error("no comparison, since the trial {} is {}", trial.name(), name_of(trial.status));
  }

  const auto [results, reach] = study(campaign, experiment.projects.front(), trials);
  Comparison comparison = {.project = results.name,
                           .seconds = experiment.seconds(),
                           .bare = experiment.bare,
                           .batch = campaign.layout.root().lexically_relative(project.root()),
                           .totals = results.totals,
                           .generated = side_of(results.cells.front(), trials),
                           .unreached = results.unreached};
  if (results.cells.size() > 1) {
    comparison.maintainers = side_of(results.cells[1], trials);
    find_advantages(comparison.generated, reach.inventory, reach.by_cell[0], reach.by_cell[1]);
    find_advantages(*comparison.maintainers, reach.inventory, reach.by_cell[1], reach.by_cell[0]);
    if (comparison.maintainers->branches > 0) comparison.ratio = results.contrasts.front().ratio;
  }
  save(project.comparison(), comparison);
  return comparison;
}

std::string terminal_text(const Comparison& comparison) {
  std::vector<std::pair<std::string, Side>> sides = {{campaign::kGenerated, comparison.generated}};
  if (comparison.maintainers) sides.emplace_back(campaign::kMaintainers, *comparison.maintainers);
  std::vector<Table> tables = {
      figures_table(comparison, sides),
      functions_table("The largest functions that no harness reaches", comparison.unreached)};
  if (comparison.maintainers) {
    tables.push_back(functions_table("The largest functions that only the maintainers reach",
                                     comparison.maintainers->only_functions));
    tables.push_back(functions_table("Where the branches lie that only the maintainers reach",
                                     comparison.maintainers->leads));
  }
  Table crashes = {.title = "Crashes", .header = {"side", "target", "kind", "in", "inputs"}};
  for (const auto& [name, side] : sides) {
    for (const campaign::CrashGroup& group : side.crashes) {
      crashes.rows.push_back({name, group.target, group.kind, group.function, count_text(group.inputs)});
    }
  }
  tables.push_back(crashes);

  Strings parts;
  for (const Table& table : tables)
    parts.push_back(table.rows.empty() ? table.title + ": none\n" : plain_text(table));
  if (!comparison.maintainers)
    parts.emplace_back(
        "No harness of the project's maintainers is listed in its recipe or found in its sources.\n");
  return join(parts, "\n");
}

}  // namespace lorimer::results

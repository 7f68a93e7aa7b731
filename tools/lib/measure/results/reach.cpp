#include "measure/results/reach.h"

#include "measure/campaign/trial.h"

namespace lorimer::results {
namespace {

using campaign::read;

constexpr size_t kUnreachedListed = 15;

void read_sets(const campaign::Campaign& campaign, ProjectResults& project, Reach& reach) {
  for (const std::string& name : campaign.experiment().set_names()) {
    const campaign::SetLayout set = campaign.layout.set({project.name, name});
    if (fs::exists(set.frozen())) project.version = read<campaign::Frozen>(set.frozen()).project_version;
    if (!fs::exists(set.built())) continue;
    coverage::add(reach.inventory, coverage::load_inventory(set.inventory()));
    reach.tree = set.tree(campaign::Build::kCoverage, project.name);
  }
}

}  // namespace

std::pair<ProjectResults, Reach> study(const campaign::Campaign& campaign, const std::string& name,
                                       const std::vector<campaign::Trial>& trials) {
  ProjectResults project = {.name = name};
  Reach reach;
  analyse(project, arms_of(campaign.experiment()), trials);
  read_sets(campaign, project, reach);

  std::set<std::string> functions_reached;
  for (const Cell& cell : project.cells) {
    coverage::Coverage& reached = reach.by_cell.emplace_back();
    for (const campaign::Trial& trial : trials) {
      if (trial.project != name || !cell.has(trial) || trial.status != campaign::Status::kComplete) continue;
      reached.add(read<coverage::Coverage>(campaign.layout.trial(trial).coverage()));
    }
    functions_reached.insert(reached.functions.reached.begin(), reached.functions.reached.end());
  }

  coverage::Coverage all;
  coverage::count_totals(all, reach.inventory);
  project.totals = {
      .branches = all.branches.total, .functions = all.functions.total, .lines = all.lines.total};
  project.unreached = coverage::unreached(reach.inventory, functions_reached);
  project.unreached.resize(std::min(project.unreached.size(), kUnreachedListed));
  std::set<std::string> files;
  for (const auto& [key, function] : reach.inventory) files.insert(function.file);
  project.files.assign(files.begin(), files.end());
  return {std::move(project), std::move(reach)};
}

std::vector<campaign::Trial> measured_trials(const campaign::Campaign& campaign) {
  std::vector<campaign::Trial> trials;
  for (const campaign::SetId& set : campaign.sets()) {
    for (const campaign::Mode mode : campaign.experiment().modes) {
      for (int number = 1; number <= campaign.experiment().trials; ++number) {
        campaign::measure_if_interrupted(campaign, {set, mode, number});
        trials.push_back(campaign.state_of({set, mode, number}));
      }
    }
  }
  return trials;
}

}  // namespace lorimer::results

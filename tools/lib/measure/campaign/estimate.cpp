#include "measure/campaign/estimate.h"

#include <cmath>
#include <numeric>

#include "measure/campaign/sets.h"
#include "target/project/recipe.h"

namespace lorimer::campaign {
namespace {

int entry_points_in(const Path& directory) {
  const std::vector<Path> files = files_below(directory);
  return static_cast<int>(std::count_if(files.begin(), files.end(), [](const Path& file) {
    return file.extension().string().starts_with(".c") && has_text(read_file(file), "LLVMFuzzerTestOneInput");
  }));
}

/// As far as can be told before building; nothing if the set is yet to be generated.
std::optional<int> harnesses_in(const Experiment& experiment, const SetId& id, const Path& workdir) {
  const project::Layout project(workdir / id.project);
  if (id.harness_set == kMaintainers) {
    const Path recipe = fs::exists(project.recipe()) ? project.recipe() : project::dataset_recipe(id.project);
    return static_cast<int>(project::load_recipe(recipe).baseline.harnesses.size());
  }
  const Path directory = id.harness_set == kGenerated
                             ? project.oss_fuzz()
                             : directory_in(experiment.set_folder(id.harness_set), id.project);
  if (directory.empty()) return 0;
  const int count = entry_points_in(directory);
  return count == 0 ? std::nullopt : std::optional(count);
}

/// Each job goes to the place that is free first.
double wall_seconds(const std::vector<double>& jobs, size_t places) {
  std::vector<double> busy_until(std::max<size_t>(1, std::min(places, jobs.size())));
  for (const double seconds : jobs) *std::min_element(busy_until.begin(), busy_until.end()) += seconds;
  return *std::max_element(busy_until.begin(), busy_until.end());
}

double wall_seconds(const Settings& settings, const std::map<int, std::vector<double>>& jobs_by_cores,
                    int cores) {
  double total = 0;
  for (const auto& [cores_for_each, jobs] : jobs_by_cores) {
    if (settings.executor == Executor::kLocal) {
      total += wall_seconds(jobs, cores / cores_for_each);
    } else if (settings.slurm.max_jobs > 0) {
      total += wall_seconds(jobs, settings.slurm.max_jobs);
    } else {
      total = std::max(total, wall_seconds(jobs, jobs.size()));
    }
  }
  return total;
}

std::string capacity_text(const Settings& settings, int cores) {
  if (settings.executor == Executor::kLocal) return fmt::format("on {} of this machine's cores", cores);
  if (settings.slurm.max_jobs > 0)
    return fmt::format("with Slurm running {} at once", settings.slurm.max_jobs);
  return "if Slurm runs them all at once";
}

}  // namespace

std::string estimate(const Settings& settings, const Path& workdir, int cores) {
  const bool for_each = settings.duration_for == DurationFor::kHarness;
  std::vector<double> set_seconds;
  std::string bound;
  for (const std::string& project : settings.projects) {
    for (const std::string& set : settings.set_names()) {
      const std::optional<int> harnesses = harnesses_in(settings, {project, set}, workdir);
      if (for_each && !harnesses) bound = "at least ";
      if (harnesses != 0) set_seconds.push_back(settings.seconds() * (for_each ? harnesses.value_or(1) : 1));
    }
  }

  std::map<int, std::vector<double>> jobs_by_cores;
  double core_seconds = 0;
  Strings modes;
  for (const Mode mode : settings.modes) {
    const int needed = settings.cores_for(mode);
    modes.push_back(name_of(mode) + (needed > 1 ? " (with a second core for the local model)" : ""));
    for (int trial = 0; trial < settings.trials; ++trial) {
      append(jobs_by_cores[needed], set_seconds);
      core_seconds += needed * std::accumulate(set_seconds.begin(), set_seconds.end(), 0.0);
    }
  }

  const Strings lines = {fmt::format("Projects      {}", settings.projects.size()),
                         fmt::format("Harness sets  {}", join(settings.set_names(), ", ")),
                         fmt::format("Modes         {}", join(modes, ", ")),
                         fmt::format("Trials        {} of each, with {} of CPU time for each {}",
                                     settings.trials, settings.duration, name_of(settings.duration_for)),
                         fmt::format("Jobs          {} to fuzz, {} to build",
                                     set_seconds.size() * modes.size() * settings.trials, set_seconds.size()),
                         fmt::format("Core-hours    {}{:g}", bound, std::ceil(core_seconds / 36) / 100),
                         fmt::format("Wall time     {}{} {}, builds aside", bound,
                                     duration_text(wall_seconds(settings, jobs_by_cores, cores)),
                                     capacity_text(settings, cores))};
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::campaign

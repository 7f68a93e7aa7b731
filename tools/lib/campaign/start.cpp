#include "campaign/start.h"

#include <cmath>

#include "campaign/executors.h"
#include "campaign/sets.h"
#include "project/recipe.h"

namespace lorimer::campaign {
namespace {

/// Each point costs one run of llvm-cov, so short trials get few.
int curve_points_for(double seconds) {
  return std::clamp(static_cast<int>(std::sqrt(seconds) / 3), 4, 40);
}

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

void generate(const Layout& layout, const Path& workdir, const std::string& project) {
  say("Generating harnesses for {}", project);
  const Environment only_this_project = {
      {"WORKDIR", workdir}, {"PROJECT", project}, {"SOURCE", ""}, {"RECIPE", ""}, {"FUNCTION", ""}};
  const Outcome outcome = run_aloud({.arguments = {resource("pipelines/generate.sh"), "--keep"},
                                     .environment = only_this_project,
                                     .inherit_environment = true,
                                     .log = layout.log()});
  if (!outcome.ok()) say("Generation for {} failed; the batch goes on without what is missing", project);
}

void freeze_project(const Campaign& campaign, const Path& workdir, const std::string& name) {
  const project::Layout project(workdir / name);
  Strings sets = campaign.experiment().set_names();
  std::erase_if(sets, [&](const std::string& set) {
    return fs::exists(campaign.layout.set({name, set}).frozen());
  });
  if (sets.empty()) return;
  if (!fs::exists(contains(sets, kGenerated) ? project.oss_fuzz() : project.project()))
    generate(campaign.layout, workdir, name);
  for (const std::string& set : sets) {
    try {
      freeze(campaign, {name, set}, project);
    } catch (const std::exception& error) {
      write_file(campaign.layout.set({name, set}).error(), error.what());
    }
  }
}

}  // namespace

void check_projects(const Experiment& experiment, const Path& workdir) {
  for (const std::string& name : experiment.projects) {
    if (!fs::exists(project::Layout(workdir / name).recipe())) project::dataset_recipe(name);
  }
  for (const std::string& set : experiment.set_names()) {
    const Path folder = experiment.set_folder(set);
    if (folder.empty()) continue;
    if (fs::exists(folder / "build.sh") && experiment.projects.size() > 1) {
      throw UsageError("{} is one project's directory; for several, name a folder that holds one for each",
                       folder.string());
    }
    const auto lacks = [&](const std::string& name) { return directory_in(folder, name).empty(); };
    if (std::all_of(experiment.projects.begin(), experiment.projects.end(), lacks)) {
      throw UsageError("{} holds neither build.sh nor {}/build.sh", folder.string(),
                       experiment.projects.front());
    }
  }
}

std::string estimate(const Experiment& experiment, const Path& workdir, int jobs) {
  const bool for_each = experiment.duration_for == DurationFor::kHarness;
  const size_t repeats = experiment.modes.size() * experiment.trials;
  std::vector<double> set_seconds;
  bool all_counted = true;
  for (const std::string& project : experiment.projects) {
    for (const std::string& set : experiment.set_names()) {
      const std::optional<int> harnesses = harnesses_in(experiment, {project, set}, workdir);
      all_counted = all_counted && (harnesses || !for_each);
      if (harnesses != 0)
        set_seconds.push_back(experiment.seconds() * (for_each ? harnesses.value_or(1) : 1));
    }
  }
  // Each trial goes to the core that is free first.
  const size_t trials = set_seconds.size() * repeats;
  std::vector<double> busy_until(std::max<size_t>(1, jobs == 0 ? trials : std::min<size_t>(jobs, trials)));
  double total = 0;
  for (size_t trial = 0; trial < trials; ++trial) {
    const double seconds = set_seconds[trial % set_seconds.size()];
    *std::min_element(busy_until.begin(), busy_until.end()) += seconds;
    total += seconds;
  }
  const std::string_view bound = all_counted ? "" : "at least ";
  return fmt::format(
      "Projects:    {}\nSets:        {}\nTrials:      {} in each of {} modes, {} of CPU for each {}\n"
      "Jobs:        {} trials, after {} builds\nCore-hours:  {}{:.2f}\n"
      "Wall time:   {}{} with {} at once, builds aside\n",
      experiment.projects.size(), join(experiment.set_names(), ", "), experiment.trials,
      experiment.modes.size(), experiment.duration, name_of(experiment.duration_for), trials,
      set_seconds.size(), bound, total / 3600, bound,
      duration_text(*std::max_element(busy_until.begin(), busy_until.end())), busy_until.size());
}

Claim::Claim(const Layout& layout, Executor executor) : lock_(layout.lock(), 1) {
  const std::string busy = lock_.taken() ? queued_jobs(layout) : activity(layout);
  if (!lock_.taken() || !busy.empty()) {
    throw Error("{}: already running ({}). Wait for it to end, or cancel it", layout.root().string(), busy);
  }
  write(layout.launch(), Launch{.executor = executor, .host = this_machine().host});
}

Campaign start(const Layout& layout, const Experiment& experiment, const Path& workdir) {
  Campaign campaign = fs::exists(layout.batch()) ? Campaign::open(layout.root())
                                                 : Campaign::create(layout.root(), experiment,
                                                                    curve_points_for(experiment.seconds()));
  const Strings changes = differences(campaign.experiment(), experiment);
  if (!changes.empty()) {
    throw Error("{}: this batch was started with other settings. Give those, or another name:\n{}",
                layout.root().string(), join(changes, "\n"));
  }
  for (const std::string& project : experiment.projects) freeze_project(campaign, workdir, project);
  return campaign;
}

}  // namespace lorimer::campaign

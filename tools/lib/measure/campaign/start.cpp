#include "measure/campaign/start.h"

#include <cmath>

#include "measure/campaign/executors.h"
#include "measure/campaign/sets.h"
#include "target/project/recipe.h"

namespace lorimer::campaign {
namespace {

/// Each point costs one run of llvm-cov, so short trials get few.
int curve_points_for(double seconds) {
  return std::clamp(static_cast<int>(std::sqrt(seconds) / 3), 4, 40);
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

#include "measure/benchmark/aiming.h"

#include "base/copy.h"
#include "learn/graph/triplets.h"
#include "measure/campaign/executors.h"
#include "target/project/recipe.h"

namespace lorimer::benchmark {
namespace {

/// The ids of those that would be tried for a function. None if nothing reaches it.
Strings triplets_for(const project::Layout& layout, const std::string& function) {
  const Scratch folder;
  Command triplet = {.arguments = {tool_path("triplet"), layout.sfg(), "-o", folder / "triplets.json"}};
  if (!function.empty()) triplet.arguments.push_back("--function=" + function);
  Strings ids;
  if (!run(triplet).ok()) return ids;
  for (const graph::Triplet& one : graph::load_triplets(folder / "triplets.json").triplets) {
    if (one.deferred.empty()) ids.push_back(one.id);
  }
  return ids;
}

}  // namespace

AimedSets generate_sets(const Subject& subject, const Setting& setting, const Series& series, bool started) {
  const auto generate = [&](const std::string& function) {
    const std::string recipe = subject.source.empty() ? project::dataset_recipe(subject.name).string() : "";
    return campaign::run_aloud({.arguments = {resource("pipelines/generate.sh")},
                                .environment = {{"WORKDIR", setting.folder},
                                                {"PROJECT", subject.name},
                                                {"SOURCE", series.unpatched()},
                                                {"RECIPE", recipe},
                                                {"FUNCTION", function},
                                                {"JOBS", std::to_string(setting.jobs)}},
                                .inherit_environment = true,
                                .log = series.unpatched().parent_path() / "generation.log"})
        .ok();
  };
  const project::Layout layout(setting.folder / subject.name);
  const std::vector<Bug> targets = contains(setting.sets, kAimed) ? subject.bugs : std::vector<Bug>();
  // The first set brings the flow graph with it, from which the others' triplets can be told.
  if (!fs::exists(layout.sfg()) && !targets.empty()) generate(targets[0].function);

  AimedSets sets;
  std::map<Strings, std::string> names = {{triplets_for(layout, ""), campaign::kGenerated}};
  for (const Bug& bug : targets) {
    const Strings triplets = triplets_for(layout, bug.function);
    if (triplets.empty()) continue;
    const std::string& name = names.try_emplace(triplets, "at-" + lower(bug.function)).first->second;
    const Path kept = setting.folder / "aimed" / subject.name / name;
    if (name != campaign::kGenerated && !fs::exists(kept)) {
      if (started || !generate(bug.function)) continue;
      const Scratch copy(kept.string() + ".new");
      copy_folder(layout.oss_fuzz(), copy.path());
      copy.commit(kept);
    }
    sets.by_function[bug.function] = name;
    if (name != campaign::kGenerated) sets.folders[name] = kept;
  }
  if (!started && !generate("")) throw Error("no harness could be generated");
  return sets;
}

}  // namespace lorimer::benchmark

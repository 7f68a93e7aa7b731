#include "benchmark/benchmark.h"

#include "base/copy.h"
#include "benchmark/reach.h"
#include "benchmark/trigger.h"
#include "campaign/executors.h"
#include "project/recipe.h"

namespace lorimer::benchmark {
namespace {

std::string aimed_set(const Bug& bug) {
  return "at-" + lower(bug.function);
}

class Runner {
 public:
  Runner(const Subject& subject, const Setting& setting, Results& results)
      : subject_(subject),
        setting_(setting),
        results_(results),
        series_(subject, setting.folder / "series" / subject.name),
        batch_(campaign::Layout::all_batches(setting.folder) / subject.name) {}

  void run() {
    fuzz();
    const campaign::Campaign campaign = campaign::Campaign::open(batch_.root());
    results_.duration = campaign.experiment().duration;
    const coverage::Inventory inventory =
        campaign::read<campaign::InventoryFile>(
            batch_.set({subject_.name, campaign::kGenerated}).library_inventory())
            .functions;
    for (const Bug& bug : subject_.bugs) {
      lines_.push_back(faulty_lines(series_, bug, inventory));
      scores_.push_back({bug, static_cast<int>(lines_.back().size())});
    }
    for (const campaign::TrialId& id : campaign.trials()) {
      const campaign::Trial trial = campaign.state_of(id);
      trial.is_finished()
          ? score(campaign, trial)
          : results_.problems.push_back(fmt::format("{} is {}", id.name(), name_of(trial.status)));
    }
    append(results_.bugs, scores_);
  }

 private:
  bool generate(const std::string& function) const {
    const std::string recipe = subject_.source.empty() ? project::dataset_recipe(subject_.name).string() : "";
    return campaign::run_aloud({.arguments = {resource("pipelines/generate.sh")},
                                .environment = {{"WORKDIR", setting_.folder},
                                                {"PROJECT", subject_.name},
                                                {"SOURCE", series_.unpatched()},
                                                {"RECIPE", recipe},
                                                {"FUNCTION", function},
                                                {"JOBS", std::to_string(setting_.jobs)}},
                                .inherit_environment = true,
                                .log = series_.unpatched().parent_path() / "generation.log"})
        .ok();
  }

  /// The sets as `evaluate` wants them named. A batch that has started has its own copies.
  Strings generate_sets() {
    Strings sets = {campaign::kGenerated, campaign::kMaintainers};
    const bool started = fs::exists(batch_.batch());
    for (const Bug& bug : subject_.bugs) {
      const Path kept = setting_.folder / "aimed" / subject_.name / aimed_set(bug);
      if (!started && !fs::exists(kept) && generate(bug.function)) {
        const Scratch copy(kept.string() + ".new");
        copy_folder(project::Layout(setting_.folder / subject_.name).oss_fuzz(), copy.path());
        copy.commit(kept);
      }
      fs::exists(kept) ? add_once(sets, fmt::format("{}={}", aimed_set(bug), kept.string()))
                       : results_.problems.push_back(
                             fmt::format("{}: no harness could be aimed at {}", subject_.name, bug.function));
    }
    if (!started && !generate("")) throw Error("no harness could be generated");
    return sets;
  }

  void fuzz() {
    Strings sets = generate_sets();
    // Relative, since a list of sets cannot hold the spaces that the folder's path may have.
    for (std::string& set : sets) set = replace_all(set, setting_.folder.string(), ".");
    Command evaluate = {.arguments = {tool_path("evaluate"), "--workdir=.", "--name=" + subject_.name,
                                      "--projects=" + subject_.name, "--harness-sets=" + join(sets, " "),
                                      fmt::format("--jobs={}", setting_.jobs)},
                        .folder = setting_.folder,
                        .inherit_environment = true,
                        .log = series_.unpatched().parent_path() / "batch.log"};
    append(evaluate.arguments, setting_.options);
    if (!campaign::run_aloud(evaluate).ok())
      results_.problems.push_back(
          fmt::format("{}: the batch did not end well; see {}", subject_.name, evaluate.log.string()));
  }

  void score(const campaign::Campaign& campaign, const campaign::Trial& trial) {
    const std::vector<Snapshot> snapshots = lines_over_time(campaign, trial);
    const std::map<size_t, double> triggers = first_triggers(series_, campaign, trial);
    const bool general =
        trial.harness_set == campaign::kGenerated || trial.harness_set == campaign::kMaintainers;
    for (size_t i = 0; i < scores_.size(); ++i) {
      if (!general && trial.harness_set != aimed_set(scores_[i])) continue;
      Encounter encounter = {general ? trial.harness_set : kAimed, name_of(trial.mode), trial.trial};
      for (const Snapshot& snapshot : snapshots) {
        encounter.lines_reached = static_cast<int>(std::ranges::count_if(
            lines_[i], [&](const std::string& line) { return snapshot.lines.contains(line); }));
        if (encounter.lines_reached > 0 && !encounter.reached) encounter.reached = snapshot.seconds;
      }
      if (const auto first = triggers.find(series_.prefix_of(scores_[i].patch)); first != triggers.end())
        encounter.triggered = first->second;
      scores_[i].encounters.push_back(encounter);
    }
  }

  const Subject& subject_;
  const Setting& setting_;
  Results& results_;
  const Series series_;
  const campaign::Layout batch_;
  /// Both by the subject's bugs.
  std::vector<std::set<std::string>> lines_;
  std::vector<Score> scores_;
};

}  // namespace

Results run(const std::vector<Subject>& subjects, const Setting& setting) {
  Results results;
  for (const Subject& subject : subjects) {
    try {
      Runner(subject, setting, results).run();
    } catch (const Error& error) {
      results.problems.push_back(fmt::format("{}: {}", subject.name, error.what()));
      for (const Bug& bug : subject.bugs) results.bugs.push_back({bug});
    }
  }
  return results;
}

}  // namespace lorimer::benchmark

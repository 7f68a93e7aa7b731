#include "measure/benchmark/benchmark.h"

#include "measure/benchmark/aiming.h"
#include "measure/benchmark/reach.h"
#include "measure/benchmark/trigger.h"
#include "measure/campaign/executors.h"

namespace lorimer::benchmark {
namespace {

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
        coverage::load_inventory(batch_.set({subject_.name, campaign::kGenerated}).library_inventory());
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
  void fuzz() {
    sets_ = generate_sets(subject_, setting_, series_, fs::exists(batch_.batch()));
    Strings sets = {campaign::kGenerated};
    if (contains(setting_.sets, campaign::kMaintainers)) sets.push_back(campaign::kMaintainers);
    for (const Bug& bug : subject_.bugs) {
      if (contains(setting_.sets, kAimed) && !sets_.by_function.contains(bug.function))
        results_.problems.push_back(
            fmt::format("{}: no harness could be aimed at {}", subject_.name, bug.function));
    }
    // Relative, since a list of sets cannot hold the spaces that the folder's path may have.
    for (const auto& [name, folder] : sets_.folders)
      sets.push_back(fmt::format("{}=./{}", name, folder.lexically_relative(setting_.folder).string()));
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
      Encounter encounter = {trial.harness_set, name_of(trial.mode), trial.trial};
      for (const Snapshot& snapshot : snapshots) {
        encounter.lines_reached = static_cast<int>(std::ranges::count_if(
            lines_[i], [&](const std::string& line) { return snapshot.lines.contains(line); }));
        if (encounter.lines_reached > 0 && !encounter.reached) encounter.reached = snapshot.seconds;
      }
      if (const auto first = triggers.find(series_.prefix_of(scores_[i].patch)); first != triggers.end())
        encounter.triggered = first->second;
      if (general) scores_[i].encounters.push_back(encounter);
      encounter.harness_set = kAimed;
      const auto aimed = sets_.by_function.find(scores_[i].function);
      if (aimed != sets_.by_function.end() && aimed->second == trial.harness_set)
        scores_[i].encounters.push_back(encounter);
    }
  }

  const Subject& subject_;
  const Setting& setting_;
  Results& results_;
  const Series series_;
  const campaign::Layout batch_;
  AimedSets sets_;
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

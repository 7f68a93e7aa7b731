#include "measure/benchmark/trigger.h"

#include "measure/campaign/crashes.h"

namespace lorimer::benchmark {
namespace {

constexpr size_t kMostCrashes = 300;
/// Each replay of one takes libFuzzer's whole time limit.
constexpr size_t kMostHangs = 2;

/// A set's targets, built from the sources with any number of patches.
class Builds {
 public:
  Builds(const Series& series, campaign::SetLayout set, std::string project)
      : series_(series), set_(std::move(set)), project_(std::move(project)) {}

  Path out(size_t patches) const {
    if (patches == 0) return set_.out(campaign::Build::kLibFuzzer);
    Path kept = set_.root / "patched" / std::to_string(patches);
    if (fs::exists(kept)) return kept;
    say("Building {} with {} of its {} patches", project_, patches, series_.size());
    const Scratch scratch(kept.string() + ".new");
    series_.write_tree(patches, scratch / "source");
    ossfuzz::build({.directory = set_.directory(),
                    .project = project_,
                    .source = scratch / "source",
                    .folder = scratch / "build"});
    fs::rename(scratch / "build" / "out", kept);
    return kept;
  }

  /// The shortest prefix after which the input no longer fails in that way, if there is one.
  std::optional<size_t> cure(const std::string& target, const Path& input, const std::string& kind) const {
    const auto fails = [&](size_t patches) {
      return campaign::replay_crash(out(patches) / target, input).kind == kind;
    };
    size_t failing = 0;
    size_t cured = series_.size();
    if (fails(cured)) return std::nullopt;
    while (cured - failing > 1) {
      const size_t middle = (failing + cured) / 2;
      (fails(middle) ? failing : cured) = middle;
    }
    return cured;
  }

 private:
  const Series& series_;
  campaign::SetLayout set_;
  std::string project_;
};

std::vector<fuzzing::Find> earliest(const Path& folder, size_t most) {
  std::vector<fuzzing::Find> finds = fuzzing::finds_in(folder);
  finds.resize(std::min(finds.size(), most));
  return finds;
}

}  // namespace

std::map<size_t, double> first_triggers(const Series& series, const campaign::Campaign& campaign,
                                        const campaign::Trial& trial) {
  const Builds builds(series, campaign.layout.set(trial), trial.project);
  const double turns =
      campaign.experiment().seconds() / campaign.experiment().seconds_for_one_of(trial.targets.size());
  std::map<size_t, double> triggers;
  for (const campaign::TargetResult& target : trial.targets) {
    const fuzzing::SessionLayout session = campaign.layout.trial(trial).target(target.name);
    std::vector<fuzzing::Find> failures = earliest(session.crashed(), kMostCrashes);
    append(failures, earliest(session.hung(), kMostHangs));
    std::set<std::string> seen;
    for (const auto& [input, seconds] : failures) {
      const trial::Fault fault = campaign::replay_crash(builds.out(0) / target.name, input);
      if (fault.kind == campaign::kNotReproduced || !seen.insert(fault.signature()).second) continue;
      if (const std::optional<size_t> prefix = builds.cure(target.name, input, fault.kind)) {
        double& first = triggers.try_emplace(*prefix, seconds * turns).first->second;
        first = std::min(first, seconds * turns);
      }
    }
  }
  return triggers;
}

}  // namespace lorimer::benchmark

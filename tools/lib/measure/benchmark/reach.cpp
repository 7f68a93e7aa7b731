#include "measure/benchmark/reach.h"

#include <cmath>

#include "measure/campaign/sets.h"

namespace lorimer::benchmark {
namespace {

constexpr int kDoublings = 7;

}  // namespace

std::set<std::string> faulty_lines(const Series& series, const Bug& bug,
                                   const coverage::Inventory& inventory) {
  std::set<std::string> keys;
  for (const auto& [key, function] : inventory) {
    if (coverage::bare_name(key) != bug.function || function.lines.empty()) continue;
    for (const int line : series.lines_changed_by(bug.patch, function.file)) {
      const auto code = function.lines.lower_bound(line);
      if (line >= function.first_line() && code != function.lines.end())
        keys.insert(coverage::line_key(function.file, *code));
    }
  }
  if (keys.empty())
    throw Error("{}: {} changes no line that the build has in {}", bug.project, bug.patch, bug.function);
  return keys;
}

std::vector<Snapshot> lines_over_time(const campaign::Campaign& campaign, const campaign::Trial& trial) {
  const campaign::SetLayout set = campaign.layout.set(trial);
  const double share = campaign.experiment().seconds_for_one_of(trial.targets.size());
  std::map<Path, std::vector<fuzzing::Find>> waiting;
  std::vector<Path> executables;
  for (const campaign::TargetResult& target : trial.targets) {
    const fuzzing::SessionLayout session = campaign.layout.trial(trial).target(target.name);
    std::vector<fuzzing::Find>& finds =
        waiting[executables.emplace_back(set.out(campaign::Build::kCoverage) / target.name)];
    std::ranges::merge(fuzzing::finds_in(session.found()), fuzzing::finds_in(session.crashed()),
                       std::back_inserter(finds), {}, &fuzzing::Find::seconds, &fuzzing::Find::seconds);
  }

  coverage::Profile profile;
  std::vector<Snapshot> snapshots;
  for (int left = kDoublings + 1; left >= 0; --left) {
    const double fraction = left > kDoublings ? 0 : std::ldexp(1, -left);
    for (auto& [executable, finds] : waiting)
      profile.replay(executable, fuzzing::take_until(finds, left == 0 ? INFINITY : fraction * share));
    snapshots.push_back(
        {fraction * campaign.experiment().seconds(),
         profile.read(executables, campaign::scope_of(set, trial.project)).project.lines.reached});
  }
  return snapshots;
}

}  // namespace lorimer::benchmark

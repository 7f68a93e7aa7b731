#include "measure/campaign/trial.h"

#include <sys/resource.h>

#include <cmath>

#include "measure/campaign/crashes.h"
#include "measure/campaign/lock.h"
#include "measure/campaign/models.h"
#include "measure/campaign/sets.h"
#include "ship/fuzzing/fuzzer.h"

namespace lorimer::campaign {
namespace {

/// For a job that was killed or requeued to let go of its trial.
constexpr double kSecondsForHandover = 60;

double cpu_seconds(int who) {
  rusage usage = {};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

ossfuzz::Target target_among(const std::vector<ossfuzz::Target>& targets, const std::string& name) {
  for (const ossfuzz::Target& target : targets) {
    if (target.name == name) return target;
  }
  throw Error("build.sh made it for coverage, but not for this fuzzer");
}

fuzzing::Session session_for(const Campaign& campaign, const Trial& trial, const ossfuzz::Target& target,
                             const mutation::Service* model) {
  const SetLayout set = campaign.layout.set(trial);
  const TrialLayout folder = campaign.layout.trial(trial);
  fuzzing::Session session = {.folder = folder.target(target.name),
                              .engine = engine_of(trial.mode),
                              .target = target,
                              .cpu_seconds = campaign.experiment().seconds_for_one_of(trial.targets.size()),
                              .seed = trial.seed};
  if (campaign.experiment().bare) {
    session.target.seed_archive.clear();
    session.target.dictionary.clear();
  }
  if (session.engine == ossfuzz::Engine::kLibFuzzer) return session;

  session.cmplog = set.out(Build::kCmplog) / target.name;
  const harness::Description description = describe_target(set, trial.project, target);
  write(folder.description(target.name), description);
  if (model != nullptr) {
    session.environment = model->environment(target.name, description);
    session.shared_folders = {model->socket_folder()};
  }
  return session;
}

/// Returns false if it paused. A target that cannot be fuzzed does not keep the others from it.
bool fuzz_targets(const Campaign& campaign, const Trial& trial, fuzzing::Clock::time_point pause_at,
                  const mutation::Service* model) {
  const TrialLayout folder = campaign.layout.trial(trial);
  const Build build = trial.mode == Mode::kLibFuzzer ? Build::kLibFuzzer : Build::kAfl;
  const std::vector<ossfuzz::Target> built = ossfuzz::targets_in(campaign.layout.set(trial).out(build));
  for (const TargetResult& target : trial.targets) {
    fs::remove(folder.error(target.name));
    try {
      fuzzing::Session session = session_for(campaign, trial, target_among(built, target.name), model);
      session.pause_at = pause_at;
      if (fuzzing::fuzz(session).seconds < session.cpu_seconds) return false;
    } catch (const std::exception& error) {
      write_file(folder.error(target.name), error.what());
    }
  }
  return true;
}

/// The same, with the model's servers running for as long as it takes.
bool fuzz_in_mode(const Campaign& campaign, const Trial& trial, fuzzing::Clock::time_point pause_at) {
  const Path folder = campaign.layout.trial(trial).root;
  std::optional<mutation::Service> service;
  if (trial.mode == Mode::kLlmMutated) service.emplace(campaign.batch.models.at(trial.project), folder);
  if (trial.mode == Mode::kMakers)
    service.emplace(frozen_makers(campaign.layout.set(trial)), folder, trial.seed << 20);
  const bool done = fuzz_targets(campaign, trial, pause_at, service ? &*service : nullptr);
  if (service) service->finish();
  return done;
}

/// Replays each input once, in the order of discovery, and reads the coverage at each point of the curve.
/// The points are closer together at the start, where it rises fastest.
coverage::Coverage trace_coverage(const Campaign& campaign, Trial& trial) {
  const SetLayout set = campaign.layout.set(trial);
  const coverage::Scope scope = scope_of(set, trial.project);
  const double share = campaign.experiment().seconds_for_one_of(trial.targets.size());
  const int points = campaign.batch.curve_points;
  std::vector<Path> executables;
  std::vector<std::vector<fuzzing::Find>> waiting;
  for (TargetResult& target : trial.targets) {
    executables.push_back(set.out(Build::kCoverage) / target.name);
    waiting.push_back(fuzzing::finds_in(campaign.layout.trial(trial).target(target.name).found()));
    target.inputs = static_cast<int>(waiting.back().size());
  }

  coverage::Profile profile;
  coverage::Coverage reached;
  for (int point = 0; point <= points; ++point) {
    const double fraction = static_cast<double>(point * point) / (points * points);
    bool grew = false;
    for (size_t target = 0; target < waiting.size(); ++target) {
      const std::vector<Path> due =
          fuzzing::take_until(waiting[target], point == points ? INFINITY : fraction * share);
      profile.replay(executables[target], due);
      grew = grew || !due.empty();
    }
    if (grew) reached.add(profile.read(executables, scope).project);
    trial.curve.push_back({.seconds = fraction * campaign.experiment().seconds(),
                           .branches = static_cast<int>(reached.branches.reached.size())});
  }
  return reached;
}

void gather_findings(const Campaign& campaign, Trial& trial) {
  for (TargetResult& target : trial.targets) {
    const auto fuzzer =
        fuzzing::make_fuzzer(engine_of(trial.mode), campaign.layout.trial(trial).target(target.name));
    for (const auto& [source, count] : fuzzer->finds_by_source()) trial.finds[source] += count;
    for (const CrashGroup& group : group_crashes(campaign, trial, target)) {
      target.crashing_inputs += group.inputs;
      trial.crashes.push_back(group);
    }
  }
}

Trial measure(const Campaign& campaign, const TrialId& id) {
  const TrialLayout folder = campaign.layout.trial(id);
  const double fuzzers_seconds = cpu_seconds(RUSAGE_CHILDREN);
  Trial trial = campaign.progress_of(id);
  try {
    const coverage::Coverage reached = trace_coverage(campaign, trial);
    write(folder.coverage(), reached);
    trial.branches = static_cast<int>(reached.branches.reached.size());
    trial.functions = static_cast<int>(reached.functions.reached.size());
    trial.lines = static_cast<int>(reached.lines.reached.size());
    gather_findings(campaign, trial);
  } catch (const std::exception& error) {
    trial.status = Status::kFailed;
    trial.problem = trim(fmt::format("{}\nIt could not be measured: {}", trial.problem, error.what()));
  }
  trial.overhead_seconds = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN) - fuzzers_seconds;
  write(folder.result(), trial);
  return trial;
}

}  // namespace

std::optional<Trial> run_trial(const Campaign& campaign, const TrialId& id,
                               fuzzing::Clock::time_point pause_at) {
  if (!fs::exists(campaign.layout.set(id).built())) throw Error("{} is not built", id.set().name());
  const TrialLayout folder = campaign.layout.trial(id);
  const Lock lock(folder.lock(), kSecondsForHandover);
  if (!lock.taken()) throw Error("{}: another job is running this trial", folder.root.string());
  if (fs::exists(folder.result()) && read<Trial>(folder.result()).is_finished()) {
    return read<Trial>(folder.result());
  }
  fs::remove(folder.result());
  fs::remove(folder.error());
  write(folder.machine(), this_machine());
  const Trial so_far = campaign.progress_of(id);
  say("Fuzzing {}{}", id.name(),
      so_far.seconds > 0 ? ", resumed after " + duration_text(so_far.seconds) : "");
  try {
    if (!fuzz_in_mode(campaign, so_far, pause_at)) return std::nullopt;
  } catch (const std::exception& error) {
    write_file(folder.error(), error.what());
  }
  return measure(campaign, id);
}

void measure_if_interrupted(const Campaign& campaign, const TrialId& id) {
  const TrialLayout folder = campaign.layout.trial(id);
  if (!fs::exists(folder.machine()) || fs::exists(folder.result())) return;
  const Lock lock(folder.lock(), 0);
  if (lock.taken()) measure(campaign, id);
}

}  // namespace lorimer::campaign

#include "measure/campaign/batch.h"

#include <unistd.h>

#include <climits>
#include <ctime>

#include "measure/campaign/lock.h"
#include "measure/campaign/models.h"

namespace lorimer::campaign {
namespace {

/// The first word that starts with a digit in what a program says about itself.
std::string version_of(const Strings& command) {
  if (!find_program(command.front())) return "not installed";
  const Outcome outcome = run({.arguments = command});
  for (const std::string& word : split(outcome.out + outcome.err, " \n+\x1b")) {
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) return word;
  }
  return "unknown";
}

std::string processor_name() {
  for (const std::string& line : lines_of(read_file("/proc/cpuinfo"))) {
    if (line.starts_with("model name")) return trim(line.substr(line.find(':') + 1));
  }
  return "unnamed processor";
}

/// Not by <fmt/chrono.h>, which in fmt 10.1 a current clang refuses.
std::string present_minute() {
  const std::time_t now = std::time(nullptr);
  std::tm parts = {};
  std::string text(sizeof "2000-01-01 00:00 UTC", '\0');
  text.resize(std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M UTC", gmtime_r(&now, &parts)));
  return text;
}

}  // namespace

Campaign Campaign::open(const Path& folder) {
  const Layout layout(folder);
  if (!fs::exists(layout.batch())) throw Error("{}: no batch was started here", folder.string());
  return {layout, read<Batch>(layout.batch())};
}

Campaign Campaign::create(const Path& folder, const Experiment& experiment, int curve_points) {
  const Layout layout(folder);
  const Batch batch = {.name = layout.root().filename(),
                       .experiment = experiment,
                       .started = present_minute(),
                       .versions = {{"Lorimer", version_of({tool_path("evaluate-job"), "--version"})},
                                    {"clang and libFuzzer", version_of({"clang", "-dumpversion"})},
                                    {"llvm-cov", version_of({"llvm-cov", "--version"})},
                                    {"AFL++", version_of({"afl-fuzz", "-h"})}},
                       .curve_points = curve_points,
                       .models = prepare_models(experiment, layout)};
  write(layout.batch(), batch);
  return {layout, batch};
}

std::vector<SetId> Campaign::sets() const {
  std::vector<SetId> ids;
  for (const std::string& project : experiment().projects) {
    for (const std::string& name : experiment().set_names()) {
      const Path frozen = layout.set({project, name}).frozen();
      if (!fs::exists(frozen) || !read<Frozen>(frozen).absent) ids.push_back({project, name});
    }
  }
  return ids;
}

std::vector<TrialId> Campaign::trials() const {
  const std::vector<SetId> all_sets = sets();
  std::vector<TrialId> ids;
  for (int trial = 1; trial <= experiment().trials; ++trial) {
    for (const SetId& set : all_sets) {
      for (const Mode mode : experiment().modes) ids.push_back({set, mode, trial});
    }
  }
  return ids;
}

std::vector<TrialId> Campaign::unfinished_trials() const {
  std::vector<TrialId> ids = trials();
  std::erase_if(ids, [&](const TrialId& id) {
    const Path result = layout.trial(id).result();
    return fs::exists(result) && read<Trial>(result).is_finished();
  });
  return ids;
}

Trial Campaign::state_of(const TrialId& id) const {
  const TrialLayout folder = layout.trial(id);
  if (fs::exists(folder.result())) return read<Trial>(folder.result());
  Trial trial = progress_of(id);
  if (holder_of(folder.lock())) {
    trial.status = Status::kRunning;
    trial.problem.clear();
  } else if (trial.is_finished()) {
    trial.status = Status::kPartial;
    trial.problem = "its coverage has not been measured";
  }
  return trial;
}

Trial Campaign::progress_of(const TrialId& id) const {
  const SetLayout set = layout.set(id);
  const TrialLayout folder = layout.trial(id);
  Trial trial = {id};
  trial.seed = experiment().seed_of(id.trial);
  if (fs::exists(set.error())) {
    trial.status = Status::kFailed;
    trial.problem = read_file(set.error());
  }
  if (!fs::exists(folder.machine())) return trial;

  trial.machine = read<Machine>(folder.machine());
  const Strings targets = read<Built>(set.built()).targets;
  const double share = experiment().seconds_for_one_of(targets.size());
  Strings errors;
  size_t finished = 0;
  for (const std::string& target : targets) {
    const fuzzing::Progress progress = fuzzing::progress_in(folder.target(target));
    trial.targets.push_back({.name = target, .seconds = progress.seconds, .executions = progress.executions});
    trial.seconds += progress.seconds;
    trial.executions += progress.executions;
    if (fs::exists(folder.error(target))) {
      errors.push_back(fmt::format("{}: {}", target, read_file(folder.error(target))));
    } else if (progress.seconds >= share) {
      ++finished;
    }
  }
  if (id.mode == Mode::kLlmMutated || id.mode == Mode::kMakers)
    trial.mutation = mutation::load_figures(mutation::Service::figures_file(folder.root));
  if (fs::exists(folder.error())) errors.push_back(read_file(folder.error()));

  if (finished < targets.size()) {
    trial.status = !errors.empty() && trial.executions == 0 ? Status::kFailed : Status::kPartial;
    trial.problem = errors.empty() ? "it was interrupted" : join(errors, "\n");
  } else if (trial.mutation && !trial.mutation->answered()) {
    trial.status = Status::kNoReplies;
    trial.problem =
        trim("no reply of the model was ever run, so this was plain AFL++. " + trial.mutation->last_failure);
  } else {
    trial.status = Status::kComplete;
  }
  return trial;
}

std::vector<Campaign> batches_in(const Path& workdir, const std::string& name) {
  const Path all = Layout::all_batches(workdir);
  if (!name.empty()) return {Campaign::open(all / name)};
  std::error_code none_yet;
  std::vector<Campaign> batches;
  for (const Path& folder : std::set<Path>(fs::directory_iterator(all, none_yet), {})) {
    if (fs::exists(Layout(folder).batch())) batches.push_back(Campaign::open(folder));
  }
  return batches;
}

ossfuzz::Engine engine_of(Mode mode) {
  return mode == Mode::kLibFuzzer ? ossfuzz::Engine::kLibFuzzer : ossfuzz::Engine::kAfl;
}

Machine this_machine() {
  std::array<char, HOST_NAME_MAX + 1> host = {};
  gethostname(host.data(), HOST_NAME_MAX);
  return {.host = host.data(),
          .processor = processor_name(),
          .cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)),
          .memory_gigabytes = (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) >> 30};
}

}  // namespace lorimer::campaign

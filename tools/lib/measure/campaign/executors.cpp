#include "measure/campaign/executors.h"

#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>

namespace lorimer::campaign {
namespace {

constexpr double kHour = 3600;
constexpr double kBuildSeconds = 4 * kHour;
constexpr double kReportSeconds = 4 * kHour;

Launch last_launch(const Layout& layout) {
  return fs::exists(layout.launch()) ? read<Launch>(layout.launch()) : Launch();
}

/// Room for a node that is a little slow, and for measuring. A trial that needs more goes on in a further
/// job.
double trial_job_seconds(const Experiment& experiment) {
  return 1.25 * experiment.seconds() + kHour;
}

std::map<int, std::vector<TrialId>> unfinished_by_cores(const Campaign& campaign) {
  std::map<int, std::vector<TrialId>> groups;
  for (const TrialId& id : campaign.unfinished_trials())
    groups[campaign.experiment().cores_for(id.mode)].push_back(id);
  return groups;
}

Strings job_command(const Campaign& campaign, const std::string& job) {
  return {tool_path("evaluate-job"), campaign.layout.root(), job};
}

slurm::Stage build_stage(const Campaign& campaign) {
  slurm::Stage stage = {.name = "builds", .seconds = kBuildSeconds};
  for (const SetId& id : campaign.sets()) {
    if (fs::exists(campaign.layout.set(id).built())) continue;
    stage.tasks.push_back({id.name() + "/build", job_command(campaign, id.name())});
  }
  return stage;
}

std::vector<slurm::Stage> trial_stages(const Campaign& campaign, double seconds) {
  const double margin = std::min(seconds / 5, kHour / 6);
  std::vector<slurm::Stage> stages;
  for (const auto& [cores, trials] : unfinished_by_cores(campaign)) {
    slurm::Stage stage = {.name = fmt::format("trials-{}-core", cores), .seconds = seconds, .cores = cores};
    for (const TrialId& id : trials) {
      stage.tasks.push_back({id.name(), job_command(campaign, id.name())});
      stage.tasks.back().command.push_back(fmt::format("--pause-after={:.1f}s", seconds - margin));
    }
    stages.push_back(stage);
  }
  return stages;
}

}  // namespace

Outcome run_aloud(Command command) {
  command.deadline = INFINITY;
  std::streamoff shown =
      fs::exists(command.log) ? static_cast<std::streamoff>(fs::file_size(command.log)) : 0;
  Process process(command);
  while (true) {
    const std::optional<Outcome> outcome = process.wait_for(0.5);
    std::ifstream log(command.log);
    const std::string news(std::istreambuf_iterator<char>(log.seekg(shown)), {});
    std::cerr << news;
    shown += std::ssize(news);
    if (outcome) return *outcome;
  }
}

void run_locally(const Campaign& campaign, int cores) {
  for (const auto& [cores_for_each, trials] : unfinished_by_cores(campaign)) {
    std::string names;
    for (const TrialId& id : trials) names += id.name() + "\n";
    write_file(campaign.layout.unfinished(), names);
    Strings make = split("make --silent --keep-going --no-builtin-rules");
    append(make, {fmt::format("--jobs={}", std::max(1, cores / cores_for_each)), "--file",
                  resource("pipelines/evaluate/jobs.mk")});
    run_aloud({.arguments = make,
               .folder = campaign.layout.root(),
               .environment = {{"JOB", tool_path("evaluate-job")}, {"MAKEFLAGS", ""}, {"MAKELEVEL", ""}},
               .inherit_environment = true,
               .log = campaign.layout.log()});
  }
}

void check_cluster(const Layout& layout, const Settings& settings) {
  slurm::Stage largest = {.seconds = std::max(kBuildSeconds, trial_job_seconds(settings))};
  for (const Mode mode : settings.modes) largest.cores = std::max(largest.cores, settings.cores_for(mode));
  slurm::Queue(layout.slurm(), settings.slurm).check(largest);
}

void submit(const Campaign& campaign, const slurm::Resources& resources) {
  const Layout& layout = campaign.layout;
  const slurm::Queue queue(layout.slurm(), resources);
  const std::vector<slurm::Stage> trials =
      trial_stages(campaign, queue.seconds_allowed(trial_job_seconds(campaign.experiment())));
  const slurm::Task report = {"report", {tool_path("cov-report"), "--batch", layout.root()}};
  try {
    const Strings built = queue.submit(build_stage(campaign));
    Strings fuzzed;
    // A limit on simultaneous jobs holds only if the stages take turns.
    for (const slurm::Stage& stage : trials)
      append(fuzzed, queue.submit(stage, resources.max_jobs > 0 && !fuzzed.empty() ? fuzzed : built));
    const Strings reported =
        queue.submit({.name = "report", .seconds = kReportSeconds, .tasks = {report}}, fuzzed);
    say("Submitted. Slurm job {} will write {}", reported.front(), layout.page().string());
  } catch (const Error&) {
    // Half a batch would end without a report, and keep the whole one from being submitted.
    queue.cancel();
    throw;
  }
}

std::string activity(const Layout& layout) {
  const std::optional<pid_t> holder = holder_of(layout.lock());
  return holder ? fmt::format("process {} on {}", *holder, last_launch(layout).host) : queued_jobs(layout);
}

std::string queued_jobs(const Layout& layout) {
  if (last_launch(layout).executor != Executor::kSlurm) return "";
  std::map<std::string, int> counts;
  for (const std::string& state : slurm::Queue(layout.slurm()).jobs())
    ++counts[lower(replace_all(state, " (None)", ""))];
  Strings parts;
  for (const auto& [state, count] : counts) parts.push_back(fmt::format("{} {}", count, state));
  return parts.empty() ? "" : "Slurm jobs: " + join(parts, ", ");
}

void cancel(const Layout& layout) {
  const std::optional<pid_t> holder = holder_of(layout.lock());
  if (holder) {
    const std::string host = last_launch(layout).host;
    // A holder in another container has no number here.
    if (host != this_machine().host || *holder <= 0)
      throw Error("the batch runs on {}: cancel it there", host);
    if (kill(*holder, SIGTERM) != 0) throw Error("cannot stop process {}: {}", *holder, std::strerror(errno));
  }
  const Lock once_it_has_ended(layout.lock(), 30);
  if (!queued_jobs(layout).empty()) slurm::Queue(layout.slurm()).cancel();
}

}  // namespace lorimer::campaign

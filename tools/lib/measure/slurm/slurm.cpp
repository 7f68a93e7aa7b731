#include "measure/slurm/slurm.h"

#include <unistd.h>

#include <climits>
#include <cmath>

#include "base/process.h"
#include "measure/slurm/site.h"

namespace lorimer::slurm {
namespace {

/// A fuzzer may take 2,560 MB before it calls an input too large, and its sanitizer's reports need more.
constexpr long kMegabytesPerCore = 4096;

}  // namespace

std::vector<Option> resource_options() {
  return {{"partition", "Slurm's partition"},
          {"account", "Slurm's account"},
          {"memory", "for each Slurm job, such as 4G"},
          {"time-limit", "the longest that one Slurm job may be, such as 4h"},
          {"max-jobs", "how many jobs run at once"}};
}

Resources with_options(Resources resources, const Arguments& arguments) {
  if (arguments.has("partition")) resources.partition = arguments.text("partition");
  if (arguments.has("account")) resources.account = arguments.text("account");
  if (arguments.has("memory")) resources.memory = arguments.text("memory");
  if (arguments.has("time-limit")) resources.time_limit = arguments.text("time-limit");
  if (arguments.has("max-jobs"))
    resources.max_jobs = static_cast<int>(std::min<long>(arguments.number("max-jobs"), INT_MAX));
  if (resources.max_jobs < 0) throw UsageError("the limit on jobs cannot be {}", resources.max_jobs);
  return resources;
}

Queue::Queue(const Path& folder, Resources resources)
    : folder_(fs::weakly_canonical(fs::absolute(folder))),
      resources_(std::move(resources)),
      job_name_("lorimer-" + fingerprint(folder_.string())) {}

void Queue::check(const Stage& stage) const {
  Strings sbatch = {"sbatch", "--test-only", "--array=0", "--wrap=true"};
  append(sbatch, sbatch_options(stage));
  ask(sbatch);
}

double Queue::seconds_allowed(double wanted) const {
  const double limit = resources_.time_limit.empty() ? INFINITY : parse_duration(resources_.time_limit);
  return std::min({wanted, limit, most_seconds(resources_)});
}

Strings Queue::sbatch_options(const Stage& stage) const {
  Strings options = split("--parsable --requeue --open-mode=append --ntasks=1 ");
  append(options, {"--job-name=" + job_name_, "--chdir=" + folder_.string(), "--output=logs/slurm-%A.log",
                   fmt::format("--cpus-per-task={}", stage.cores),
                   fmt::format("--time={:.0f}", std::ceil(seconds_allowed(stage.seconds) / 60))});
  if (!resources_.partition.empty()) options.push_back("--partition=" + resources_.partition);
  if (!resources_.account.empty()) options.push_back("--account=" + resources_.account);
  if (!resources_.memory.empty()) {
    options.push_back("--mem=" + resources_.memory);
  } else if (const auto megabytes =
                 megabytes_to_ask(resources_, stage.cores, stage.cores * kMegabytesPerCore)) {
    options.push_back(fmt::format("--mem={}M", *megabytes));
  }
  return options;
}

Strings Queue::submit(const Stage& stage, const Strings& after) const {
  const std::vector<Task>& tasks = stage.tasks;
  const Path scripts = folder_ / "tasks" / stage.name;
  fs::remove_all(scripts);
  for (size_t index = 0; index < tasks.size(); ++index) {
    const Path log_file = log(tasks[index].name);
    fs::create_directories(log_file.parent_path());
    write_file(scripts / fmt::format("{}.sh", index),
               fmt::format("cd {} && exec {} >>{} 2>&1\n", shell_quote(fs::current_path().string()),
                           command_line(tasks[index].command), shell_quote(log_file.string())));
  }

  const size_t array_size = most_array_tasks();
  const std::string throttle = resources_.max_jobs == 0 ? "" : fmt::format("%{}", resources_.max_jobs);
  Strings ids;
  for (size_t offset = 0; offset < tasks.size(); offset += array_size) {
    Strings sbatch = {
        "sbatch", fmt::format("--array=0-{}{}", std::min(array_size, tasks.size() - offset) - 1, throttle)};
    append(sbatch, sbatch_options(stage));
    // A throttle holds within one array, so throttled arrays run one after the other.
    const Strings earlier = throttle.empty() || ids.empty() ? after : Strings{ids.back()};
    if (!earlier.empty()) sbatch.push_back("--dependency=afterany:" + join(earlier, ":"));
    append(sbatch, {resource("pipelines/evaluate/task.sbatch"), scripts, std::to_string(offset)});
    ids.push_back(split(ask(sbatch), ";\n").at(0));
  }
  return ids;
}

Strings Queue::jobs() const {
  return split(
      ask({"squeue", "--me", "--all", "--array", "--noheader", "--format=%T (%r)", "--name=" + job_name_}),
      "\n");
}

void Queue::cancel() const {
  // Waiting jobs go first, or those that depend on the running ones would start.
  const Strings scancel = {"scancel", fmt::format("--user={}", getuid()), "--name=" + job_name_};
  Strings waiting = scancel;
  waiting.emplace_back("--state=PENDING");
  ask(waiting);
  ask(scancel);
}

}  // namespace lorimer::slurm

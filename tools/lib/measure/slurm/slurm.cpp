#include "measure/slurm/slurm.h"

#include <unistd.h>

#include <cmath>

#include "base/process.h"

namespace lorimer::slurm {
namespace {

/// Slurm's commands read their configuration from the environment, and jobs inherit it.
std::string ask(const Strings& arguments) {
  if (!find_program(arguments.front())) {
    throw Error("{} is not on PATH: the Slurm executor needs a cluster's submit host", arguments.front());
  }
  return run_checked({.arguments = arguments, .inherit_environment = true}).out;
}

size_t max_array_size() {
  const Strings words = split(ask({"scontrol", "show", "config"}), " =\n");
  const auto key = std::find(words.begin(), words.end(), "MaxArraySize");
  const size_t size = words.end() - key < 2 ? 0 : std::stoul(*(key + 1));
  if (size == 0) throw Error("this cluster allows no job arrays (MaxArraySize is 0)");
  return size;
}

/// Seconds in "[days-]hours:minutes:seconds", "minutes:seconds" or "infinite".
double parse_time_limit(const std::string& text) {
  if (text == "infinite") return INFINITY;
  constexpr std::array kUnits = {1, 60, 3600, 86400};
  const Strings fields = split(text, "-:");
  double seconds = 0;
  for (size_t index = 0; index < fields.size(); ++index) {
    seconds += std::stod(fields[fields.size() - 1 - index]) * kUnits.at(index);
  }
  return seconds;
}

/// The least limit among the named partitions, or the default partition's.
double partition_limit(const std::string& partitions) {
  const Strings wanted = split(partitions, ",");
  std::optional<double> least;
  Strings known;
  for (const std::string& line : split(ask({"sinfo", "--all", "--noheader", "--format=%P %l"}), "\n")) {
    const Strings words = split(line, " *");
    add_once(known, words.at(0));
    if (wanted.empty() ? !has_text(line, "*") : !contains(wanted, words.at(0))) continue;
    least = std::min(least.value_or(INFINITY), parse_time_limit(words.at(1)));
  }
  if (least) return *least;
  throw Error("this cluster has no {}; its partitions are: {}",
              wanted.empty() ? "default partition" : "partition " + partitions, join(known, ", "));
}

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
  if (arguments.has("max-jobs")) resources.max_jobs = static_cast<int>(arguments.number("max-jobs"));
  if (resources.max_jobs < 0) throw UsageError("the limit on jobs cannot be {}", resources.max_jobs);
  return resources;
}

Queue::Queue(const Path& folder, Resources resources)
    : folder_(fs::weakly_canonical(fs::absolute(folder))),
      resources_(std::move(resources)),
      job_name_("lorimer-" + fingerprint(folder_.string())) {}

void Queue::check() const {
  Strings sbatch = {"sbatch", "--test-only", "--array=0", "--wrap=true"};
  append(sbatch, sbatch_options({.seconds = 60}));
  ask(sbatch);
}

double Queue::seconds_allowed(double wanted) const {
  const double limit = resources_.time_limit.empty() ? INFINITY : parse_duration(resources_.time_limit);
  return std::min({wanted, limit, partition_limit(resources_.partition)});
}

Strings Queue::sbatch_options(const Stage& stage) const {
  Strings options = split("--parsable --requeue --open-mode=append --ntasks=1 ");
  append(options, {"--job-name=" + job_name_, "--chdir=" + folder_.string(), "--output=logs/slurm-%A.log",
                   fmt::format("--cpus-per-task={}", stage.cores),
                   fmt::format("--time={:.0f}", std::ceil(seconds_allowed(stage.seconds) / 60))});
  if (!resources_.partition.empty()) options.push_back("--partition=" + resources_.partition);
  if (!resources_.account.empty()) options.push_back("--account=" + resources_.account);
  if (!resources_.memory.empty()) options.push_back("--mem=" + resources_.memory);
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

  const size_t array_size = max_array_size();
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

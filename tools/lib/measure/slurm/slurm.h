// Commands as Slurm job arrays over a shared file system. Only the controller is needed, no accounting.
#pragma once

#include "base/record.h"
#include "base/tool.h"

namespace lorimer::slurm {

/// What is empty or 0 is left to the cluster, but for a default of memory that is too small to fuzz in.
struct Resources {
  std::string partition;
  std::string account;
  /// For each job, as sbatch reads it: "4G".
  std::string memory;
  /// The longest that one job may be, if that is less than the partition allows: "4h".
  std::string time_limit;
  /// How many jobs run at once.
  int max_jobs = 0;
  LORIMER_FIELDS(partition, account, memory, time_limit, max_jobs)
};

/// The command-line options of the tools that submit, and their values laid over `resources`.
std::vector<Option> resource_options();
Resources with_options(Resources resources, const Arguments& arguments);

/// The exit status with which a task asks to go on in a further job (EX_TEMPFAIL).
inline constexpr int kNeedsMoreTime = 75;

struct Task {
  /// Of its log: logs/<name>.log.
  std::string name;
  Strings command;
};

/// Tasks that need the same.
struct Stage {
  std::string name;
  /// What each asks for, unless the limit is less.
  double seconds = 0;
  int cores = 1;
  std::vector<Task> tasks;
};

/// The jobs that belong to one folder, which holds their scripts and logs.
class Queue {
 public:
  explicit Queue(const Path& folder, Resources resources = {});

  /// Throws unless there is a cluster that would take a job of this stage.
  void check(const Stage& stage) const;

  /// What one job may ask for: `wanted`, or the limit if that is less.
  double seconds_allowed(double wanted) const;

  /// Submits tasks that start once the jobs in `after` have ended, however they ended. Returns the arrays'
  /// ids: more than one if there are more tasks than an array may hold.
  Strings submit(const Stage& stage, const Strings& after = {}) const;

  /// The state of each job that has not ended, such as "PENDING (Resources)".
  Strings jobs() const;
  void cancel() const;
  Path log(const std::string& task) const { return folder_ / "logs" / (task + ".log"); }

 private:
  Strings sbatch_options(const Stage& stage) const;

  Path folder_;
  Resources resources_;
  std::string job_name_;
};

}  // namespace lorimer::slurm

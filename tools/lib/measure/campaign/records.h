// What a batch keeps on disk. Each file has one writer, and the state of a batch is nothing but these files.
#pragma once

#include "measure/campaign/layout.h"
#include "measure/mutation/service.h"
#include "prove/coverage/coverage.h"

namespace lorimer::campaign {

/// batch.json.
struct Batch {
  std::string name;
  Experiment experiment;
  std::string started;
  /// Of Lorimer, the compiler and the fuzzers.
  std::map<std::string, std::string> versions;
  /// How often after the seeds a trial's coverage is read.
  int curve_points = 1;
  /// By project, for the llm-mutated mode.
  std::map<std::string, mutation::Source> models;
  LORIMER_FIELDS(name, experiment, started, versions, curve_points, models)
};

/// frozen.json.
struct Frozen {
  /// The project has no such set, which is no failure.
  bool absent = false;
  std::string project_version;
  /// Of the OSS-Fuzz directory and the sources.
  std::string fingerprint;
  LORIMER_FIELDS(absent, project_version, fingerprint)
};

/// built.json.
struct Built {
  Strings targets;
  LORIMER_FIELDS(targets)
};

/// launch.json: where the batch was last started.
struct Launch {
  Executor executor = Executor::kLocal;
  std::string host;
  LORIMER_FIELDS(executor, host)
};

/// machine.json: where a trial last ran.
struct Machine {
  std::string host;
  std::string processor;
  int cores = 0;
  long memory_gigabytes = 0;
  LORIMER_FIELDS(host, processor, cores, memory_gigabytes)
};

/// kNoReplies is an llm-mutated trial that ran to its end without one input from the model.
enum class Status { kComplete, kNoReplies, kPartial, kFailed, kRunning, kWaiting };
LORIMER_NAMES(Status, "complete", "no-replies", "partial", "failed", "running", "waiting")

struct CurvePoint {
  double seconds = 0;
  int branches = 0;
  LORIMER_FIELDS(seconds, branches)
};

struct TargetResult {
  std::string name;
  double seconds = 0;
  long executions = 0;
  int inputs = 0;
  int crashing_inputs = 0;
  LORIMER_FIELDS(name, seconds, executions, inputs, crashing_inputs)
};

/// The crashing inputs of one target that fail in the same way and place.
struct CrashGroup {
  std::string target;
  std::string kind;
  /// The project's top frame, if it has one.
  std::string function;
  int inputs = 0;
  /// One of them, relative to the batch.
  std::string example;
  LORIMER_FIELDS(target, kind, function, inputs, example)
};

/// The kind of the crashes beyond those that a trial had time to replay.
inline const std::string kNotReplayed = "not replayed";

void add_crashes(std::vector<CrashGroup>& groups, const std::vector<CrashGroup>& more);

/// trial.json.
struct Trial : TrialId {
  Status status = Status::kWaiting;
  /// Why it is not complete.
  std::string problem;
  long seed = 0;
  /// CPU time really fuzzed, summed over the targets.
  double seconds = 0;
  /// CPU time of the last job that went to anything else: checkpoints, coverage and crashes.
  double overhead_seconds = 0;
  long executions = 0;
  int branches = 0;
  int functions = 0;
  int lines = 0;
  /// Branches over time, as if the targets had taken turns. The first point is the seeds'.
  std::vector<CurvePoint> curve;
  std::vector<TargetResult> targets;
  /// AFL++'s queue entries, by the operation that found them.
  std::map<std::string, int> finds;
  std::vector<CrashGroup> crashes;
  /// In the llm-mutated mode.
  std::optional<mutation::Figures> mutation;
  Machine machine;
  LORIMER_FIELDS(project, harness_set, mode, trial, status, problem, seed, seconds, overhead_seconds,
                 executions, branches, functions, lines, curve, targets, finds, crashes, mutation, machine)

  /// Whether running it again could add nothing.
  bool is_finished() const { return status == Status::kComplete || status == Status::kNoReplies; }
};

/// load() and save() for the records above, Coverage and Description, compiled once.
template <class T>
T read(const Path& file);

template <class T>
void write(const Path& file, const T& record);

/// A line for each setting in which the two differ.
Strings differences(const Experiment& stored, const Experiment& asked);

}  // namespace lorimer::campaign

// One fuzz target, fuzzed for a number of CPU-seconds however busy the machine is.
//
// A session may be killed at any moment, and goes on from its last checkpoint. Each start of the fuzzer is
// a new run in a new folder, seeded with everything found so far: AFL++ is never shown an old folder, so
// it neither deletes nor renames anything.
#pragma once

#include <chrono>
#include <functional>

#include "base/process.h"
#include "ship/ossfuzz/directory.h"

namespace lorimer::fuzzing {

struct Progress {
  /// CPU time of the fuzzer and all its children.
  double seconds = 0;
  long executions = 0;
  /// Starts of the fuzzer.
  int runs = 0;
  LORIMER_FIELDS(seconds, executions, runs)
};

struct SessionLayout {
  Path root;

  Path progress() const { return root / "progress.json"; }
  /// The seeds and every input that was ever in the queue, each named after the time of its discovery.
  Path found() const { return root / "found"; }
  /// The inputs that failed, named in the same way.
  Path crashed() const { return root / "crashed"; }
  Path hung() const { return root / "hung"; }
  /// The latest run's output.
  Path log() const { return root / "fuzzer.log"; }
  /// What the fuzzer may write to.
  Path writable() const { return root / "fuzzer"; }
  Path seeds() const { return writable() / "seeds"; }
  Path run(int number) const { return writable() / fmt::format("run-{}", number); }
};

using Clock = std::chrono::steady_clock;

struct Session {
  SessionLayout folder;
  ossfuzz::Engine engine = ossfuzz::Engine::kLibFuzzer;
  ossfuzz::Target target;
  /// AFL++'s second binary.
  Path cmplog;
  double cpu_seconds = 0;
  long seed = 1;
  /// When to stop although budget is left.
  Clock::time_point pause_at = Clock::time_point::max();
  /// For a custom mutator: its variables, and the folders that it shares with the world outside the sandbox.
  Environment environment;
  std::vector<Path> shared_folders;
  /// Called at each checkpoint, which then come every second. False ends the session early.
  std::function<bool(const Progress&)> watcher;
};

/// Fuzzes what is left of the budget, going on after crashes. Throws if the target cannot be fuzzed.
Progress fuzz(const Session& session);

/// As of the last checkpoint.
Progress progress_in(const SessionLayout& folder);

struct Find {
  Path input;
  /// Of CPU time. Seeds have 0.
  double seconds = 0;
};

/// Of found(), crashed() or hung(); the earliest first.
std::vector<Find> finds_in(const Path& folder);

/// Removes the finds up to that time from the front, and returns their inputs.
std::vector<Path> take_until(std::vector<Find>& finds, double seconds);

}  // namespace lorimer::fuzzing

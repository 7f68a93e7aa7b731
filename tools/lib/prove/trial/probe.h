// Runs a harness in the sandbox, under ASan and LeakSanitizer, with its system calls watched.
#pragma once

#include <limits>

#include "prove/trial/fault.h"

namespace lorimer::trial {

/// Comparisons executed, with allocations charged at a like rate: time that is the same on any machine.
using Work = uint64_t;

/// About what one CPU-second does.
inline constexpr Work kSecond = 100'000'000;
inline constexpr Work kNoBudget = std::numeric_limits<Work>::max();

/// What one input did.
struct Run {
  std::string input;
  /// Edges of the project with the classes of their hit counts, in order.
  std::vector<uint32_t> features;
  /// Indexes in Target::sites(), in order.
  std::vector<uint32_t> sites;
  Work work = 0;
  /// A hash of the values that the project compared.
  uint64_t compared = 0;
  /// This input or an earlier one printed to standard output; this one printed to standard error.
  bool printed = false;
  bool complained = false;

  std::vector<uint32_t> edges() const;
};

/// One process's work, which the first fault ends.
struct Batch {
  /// Of the inputs before the fault, or before the budget ended.
  std::vector<Run> runs;
  std::optional<Fault> fault;
  long executions = 0;
  Work work = 0;
};

/// Known faults, which runs step round.
struct Tolerance {
  /// Memory may be lost that is allocated with one of these stacks. Only the first kProbePlaces count.
  std::vector<Stack> leaks;
  /// Neither leaks nor growth are looked for.
  bool all_leaks = false;
  /// Shorter documents are skipped.
  size_t shortest_document = 0;
};

class Probe {
 public:
  explicit Probe(const Target& target);

  const Target& target() const { return target_; }
  Symbols& symbols() { return symbols_; }
  Tolerance& tolerance() { return tolerance_; }
  long executions() const { return executions_; }

  /// Finds locals used after their function returned as well, which is slower.
  void watch_returned_frames() { watch_returned_frames_ = true; }

  /// One with the same tolerance, that can run while this one does.
  Probe beside() const;

  Batch replay(const Strings& inputs, Work budget = kNoBudget);
  /// The harness's calls on one input. None if it fails, or makes more than the log holds.
  std::optional<std::vector<ProbeCall>> calls_on(const std::string& input);
  /// Runs libFuzzer with these flags and folders, which lie in the target's. It records no runs.
  Batch fuzz(const Strings& arguments, Work budget);

  /// Whether the run executed a call of this function.
  bool called(const Run& run, std::string_view function) const;
  /// Whether the way in ran, and the harness went on as it does after a success.
  bool accepted(const Run& run) const;

 private:
  Batch launch(const Strings& arguments, const Strings& inputs, Work budget);

  const Target& target_;
  /// Where it runs, and keeps its job and its answers.
  Path folder_;
  Symbols symbols_;
  Tolerance tolerance_;

  bool watch_returned_frames_ = false;
  long executions_ = 0;
};

}  // namespace lorimer::trial

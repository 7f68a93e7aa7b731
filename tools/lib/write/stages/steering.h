// steering.json: what a rollback tells the stages, so that they do not make the same thing again.
#pragma once

#include "base/files.h"
#include "learn/protocol/protocol.h"
#include "prove/harness/failure.h"

namespace lorimer::stages {

/// A decision that an author can take differently. The unnamed ones are only read, from format 1.
enum class Change : int {
  kLeaveOut,
  /// The hypothesis behind a failure gives way to the next.
  kRefute,
  kWholeInput,
  kBare,
  kShutIn,
  /// Only in format 1.
  kPrune,
  /// A model is asked again, about one function or for a whole stage, such as "stage3".
  kResample,
};
LORIMER_NAMES(Change, "leave-out", "refute", "whole-input", "bare", "shut-in", "prune", "resample",
              "bring-in", "keep", "release-more", "release-less", "other-success", "plain-arguments",
              "no-handlers", "no-fields", "once", "always")

struct Alternative {
  Change change = Change::kLeaveOut;
  std::string function;
  /// The failure that led to it: in words, and for kRefute whole.
  std::string why;
  std::optional<harness::Failure> failure;
  LORIMER_FIELDS(change, function, why, failure)

  std::string text() const { return name_of(change) + " " + function; }
};

/// What the program that failed last was composed from. Stage 3 goes on from there, so that the failing input
/// means the same as it did in the trial.
struct Standing {
  protocol::Protocol protocol;
  contracts::Contracts contracts;
  /// How many of the alternatives had gone into it.
  size_t applied = 0;
  LORIMER_FIELDS(protocol, contracts, applied)
};

struct Steering {
  /// How many failures there have been.
  int attempt = 0;
  std::vector<Alternative> taken;
  std::optional<harness::Failure> last_failure;
  /// The harness that failed, for the strategy that repairs.
  std::string last_code;
  /// Seconds of work by which the first trial is longer. The second gets half, the third a third.
  long endurance = 0;
  std::optional<Standing> standing;
  LORIMER_FIELDS(attempt, taken, last_failure, last_code, endurance, standing)

  const Alternative* find(Change change, const std::string& function) const {
    const auto found = std::ranges::find_if(
        taken, [&](const Alternative& one) { return one.change == change && one.function == function; });
    return found == taken.end() ? nullptr : &*found;
  }
};

}  // namespace lorimer::stages

// steering.json: what a rollback tells the stages, so that they do not make the same thing again.
#pragma once

#include "base/files.h"
#include "prove/harness/failure.h"

namespace lorimer::stages {

/// A decision that an author can take differently.
enum class Change {
  kLeaveOut,
  kBringIn,
  /// It was seen to reach much, so of several suspects it is the last to go.
  kKeep,
  kReleaseMore,
  kReleaseLess,
  kOtherSuccess,
  kPlainArguments,
  kWholeInput,
  kNoHandlers,
  kNoFields,
  kOnce,
  kAlways,
  kBare,
  kShutIn,
  kPrune,
  /// A model is asked again, about one function or for a whole stage, such as "stage3".
  kResample,
};
LORIMER_NAMES(Change, "leave-out", "bring-in", "keep", "release-more", "release-less", "other-success",
              "plain-arguments", "whole-input", "no-handlers", "no-fields", "once", "always", "bare",
              "shut-in", "prune", "resample")

/// Whether it changes who owns what, or what success looks like.
constexpr bool amends_document(Change change) {
  return change == Change::kReleaseMore || change == Change::kReleaseLess || change == Change::kOtherSuccess;
}

/// The stage in which the rules take the decision.
constexpr int stage_of(Change change) {
  return change <= Change::kOtherSuccess ? 1
         : change <= Change::kWholeInput ? 2
         : change <= Change::kShutIn     ? 3
                                         : 4;
}

struct Alternative {
  Change change = Change::kLeaveOut;
  std::string function;
  /// The failure that led to it.
  std::string why;
  /// The function itself was not seen to fail.
  bool on_suspicion = false;
  LORIMER_FIELDS(change, function, why, on_suspicion)

  std::string text() const { return name_of(change) + " " + function; }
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
  LORIMER_FIELDS(attempt, taken, last_failure, last_code, endurance)

  const Alternative* find(Change change, const std::string& function) const {
    const auto found = std::ranges::find_if(
        taken, [&](const Alternative& one) { return one.change == change && one.function == function; });
    return found == taken.end() ? nullptr : &*found;
  }
};

}  // namespace lorimer::stages

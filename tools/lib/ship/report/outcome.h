// Whether the emitted harnesses do the library's main job, judged by the call graph and their trials'
// coverage.
#pragma once

#include "base/record.h"
#include "base/text.h"

namespace lorimer::report {

struct Work;

enum class Depth { kDeep, kShallow, kNone };
LORIMER_NAMES(Depth, "deep", "shallow", "none")

struct Entry {
  std::string function;
  bool driven = false;
  /// Of one that is not driven: the first thing in the way, what was tried, and a recipe's hint or a
  /// variable that may settle it.
  std::string obstacle;
  Strings tried;
  std::string hint;
  /// The branches that it adds to the entries before it.
  int weight = 0;
  /// The branch outcomes in the code that is its own, and those that the trials reached. 0 without a harness.
  int branches = 0;
  int reached = 0;
  LORIMER_FIELDS(function, driven, obstacle, tried, hint, weight, branches, reached)
};

struct Judgement {
  Depth outcome = Depth::kNone;
  /// The largest first, but those that only write documents last.
  std::vector<Entry> entries;
};

Judgement judge_outcome(const Work& work);

}  // namespace lorimer::report

// Choosing the few harnesses that matter. A project's CPU time is split equally among its harnesses, so
// one that adds little takes more from the others than it gives.
#pragma once

#include <set>

#include "base/record.h"
#include "base/text.h"

namespace lorimer::pipeline {

/// With three files each, so many keep a directory within the count that `check` allows.
inline constexpr size_t kMostHarnesses = 15;
/// The share of all branches reached that a harness must add to be worth its time.
inline constexpr double kLeastGain = 0.02;

struct Candidate {
  std::string id;
  std::set<std::string> branches;
  /// It is then kept whatever it adds, since the finding is reproduced with it.
  bool found_bug = false;
  /// Its way in gets a buffer that ends with the input. A terminator or a file would hide a read past the
  /// end.
  bool exact = false;
  /// The public functions that it runs.
  std::set<std::string> functions;
  /// Why it must not be emitted, whatever it adds. Empty if it may be.
  std::string unfit;
  /// It is the user's version, which they expect to find emitted.
  bool edited = false;
  /// It tells a wrong answer from a right one.
  bool checks = false;
  /// The id of the long harness of which it is a part, if it is one.
  std::string whole;
  /// It has had its long trial, or needs none.
  bool endured = true;
  /// Without the helpers.
  size_t lines = 0;

  bool is_kept() const { return found_bug || edited; }
};

struct Chosen {
  std::string id;
  /// Branches that no other chosen harness reaches.
  int own_branches = 0;
  /// Seeds on which the emitted target was started.
  int seeds = 0;
  LORIMER_FIELDS(id, own_branches, seeds)
};

struct Omitted {
  std::string id;
  std::string why;
  LORIMER_FIELDS(id, why)
};

/// selection.json: every proven harness is in one list or the other.
struct Selection {
  std::vector<Chosen> chosen;
  std::vector<Omitted> omitted;
  LORIMER_FIELDS(chosen, omitted)
};

/// Takes the largest gain each time, with a little favour for the exact and then for the earlier, then drops
/// any that later choices have made needless, and adds any that alone runs a large part of the interface. At
/// least one is chosen if any is fit. Last, a long harness gives its place to its parts, if they keep its
/// branches.
Selection select_harnesses(std::vector<Candidate> candidates);

}  // namespace lorimer::pipeline

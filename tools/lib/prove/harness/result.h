// result.json and journal.jsonl: how the work on one triplet went.
#pragma once

#include <map>

#include "prove/harness/description.h"
#include "prove/harness/failure.h"

namespace lorimer::harness {

/// One run of one stage: a line of the journal.
struct Attempt {
  int stage = 0;
  Author author = Author::kRules;
  /// The decision taken differently this time, if any.
  std::string alternative;
  std::optional<Failure> failure;
  /// After a failure, the stage that is made again; 0 when the budget has ended.
  int back_to = 0;
  LORIMER_FIELDS(stage, author, alternative, failure, back_to)
};

/// One try at a deeper or faster harness, after the first was proven.
struct Refinement {
  /// Who proposed the changes.
  Author author = Author::kRules;
  std::string changes;
  /// What the changed harness reached; 0 if it failed its trial.
  int branches = 0;
  bool kept = false;
  LORIMER_FIELDS(author, changes, branches, kept)
};

/// A rejected triplet is a result like any other.
struct Result {
  std::string id;
  std::string isf;
  /// If so, the folder holds harness.c, harness.json, seeds/, coverage.json and trial.json.
  bool proven = false;
  Author author = Author::kRules;
  std::optional<Failure> rejection;
  std::vector<Attempt> attempts;
  /// Functions of the triplet that the harness does not call, each as "name: why".
  Strings left_out;
  double cpu_seconds = 0;
  /// By author, what each proven harness reached in its trial.
  std::map<std::string, int> branches;
  std::vector<Refinement> refinements;
  /// It has had the long trial of the harnesses that are emitted.
  bool endured = false;
  /// The harness is the user's version.
  bool edited = false;
  /// What became of an earlier proven harness, in words.
  std::string change;
  LORIMER_FIELDS(id, isf, proven, author, rejection, attempts, left_out, cpu_seconds, branches, refinements,
                 endured, edited, change)
};

}  // namespace lorimer::harness

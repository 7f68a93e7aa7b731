// Drives the stage executables. A stage that fails is never repaired: an earlier one is made again.
#pragma once

#include "prove/harness/result.h"
#include "target/project/layout.h"
#include "write/stages/draft.h"
#include "write/stages/steering.h"

namespace lorimer::stages {

/// How one author goes on after a failure.
class Policy {
 public:
  struct Retreat {
    /// The stage to make again; 0 if nothing is left to try.
    int stage = 0;
    /// What will be different, in words.
    std::string alternative;
  };

  virtual ~Policy() = default;
  virtual harness::Author author() const = 0;
  /// The stage that is given the triplet.
  virtual int first_stage() const { return 1; }
  /// Takes in a failure that triage blamed on an earlier harness.
  virtual void learn(const harness::Failure& lesson, const graph::Triplet& triplet, Steering& steering) = 0;
  /// `last` says that one more failure ends the work.
  virtual Retreat retreat(const Draft& failed, Steering& steering, bool last) = 0;
};

struct Course {
  /// Holds triplet.json.
  project::HarnessLayout folder;
  Path journal;
  std::vector<harness::Failure> lessons;
  /// How many failures end the work.
  int budget = 0;
  /// Passed on to every stage.
  Strings options;
  /// The triplet's place in the schedule, such as "3/12".
  std::string progress;
  /// Decisions that are taken from the start.
  std::vector<Alternative> given;
  /// The first stage to run, if the folder holds the files of those before it.
  int resume_at = 0;
  /// See Steering.
  long endurance = 0;
};

/// Removes what stage 4 left, but for the user's files.
void remove_products(const project::HarnessLayout& folder);

/// Puts the proven harness of `winner` in the place of `home`'s, and if asked the stages' own files too.
void take_over(const project::HarnessLayout& home, const project::HarnessLayout& winner, bool with_stages);

/// Appends each attempt to the journal, and leaves the result for the caller to save.
harness::Result roll(const Course& course, Policy& policy);

}  // namespace lorimer::stages

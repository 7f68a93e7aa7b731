// Whole harnesses: written in one piece by a model or an agent, for no triplet. They meet the same trial,
// selection and triage as the others.
#pragma once

#include "learn/contracts/api.h"
#include "prove/trial/trial.h"

namespace lorimer::whole {

struct Submission {
  /// Defines `fuzz_run` and may use the helpers of generated harnesses, or is a complete C file.
  std::string code;
  /// A dash in it keeps it from any triplet's.
  std::string id;
  /// For the opening comment.
  std::string written_by;
  /// Candidates for seeds.
  Strings documents;
};

struct Terms {
  long seed = 1;
  long effort = 1;
};

/// A submission after its trial, in a folder that lasts as long as this.
class Attempt {
 public:
  Attempt(const project::Layout& layout, const contracts::Api& api, const Submission& submission,
          Terms terms);

  const harness::Description& description() const { return description_; }
  const trial::Verdict& verdict() const { return verdict_; }
  bool proven() const { return !verdict_.failure; }
  /// Why it is refused, with each line that the failure names quoted.
  std::string objection() const;
  const project::HarnessLayout& folder() const { return side_; }
  /// Of a proven one.
  const trial::Target& target() const { return target_.value(); }

  /// Nobody vouches for its calls, so a crash that refused it may be the project's all the same. Returns
  /// where in the work folder the code and the input now are, and makes folder() fit for triage. Empty for
  /// any other verdict.
  Path keep_crash() const;

  /// Stores it in harnesses/<id>/. A refused one does not replace a proven one, and is stored only if it
  /// showed a fault of the project, so that triage sees that.
  void store() const;

 private:
  void prove(const contracts::Api& api, const Submission& submission, Terms terms);

  project::Layout layout_;
  Scratch scratch_;
  project::HarnessLayout side_;
  std::string submitted_;
  std::string source_;
  harness::Description description_;
  std::optional<trial::Target> target_;
  trial::Verdict verdict_;
};

bool is_whole(const project::HarnessLayout& home);

/// Without a test of success, a whole harness says nothing of which documents are valid.
bool tests_success(const harness::Description& description);

/// What speaks against a stored one without a trial: it was refused, or calls what has since been forbidden.
std::optional<harness::Failure> standing_objection(const project::HarnessLayout& home);

/// In the order of their names.
Strings stored_ids(const project::Layout& layout);

double long_trial_seconds(long effort);

}  // namespace lorimer::whole

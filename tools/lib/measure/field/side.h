// One OSS-Fuzz directory, built with its build.sh and fuzzed under libFuzzer. It needs no prepared project,
// so a reference is measured even where generation fails.
#pragma once

#include "base/tool.h"
#include "prove/coverage/coverage.h"
#include "ship/fuzzing/session.h"

namespace lorimer::field {

struct Allowance {
  /// Of CPU, shared equally among the targets.
  double seconds = 0;
  long seed = 1;
};

/// From the options `duration` and `seed`.
Allowance allowance_from(const Arguments& arguments);

struct Contender {
  Path directory;
  std::string project;
  Path source;
  /// Keeps the corpus and the result, until one of the above or the allowance changes.
  Path folder;

  fuzzing::SessionLayout session(const std::string& target) const { return {folder / "targets" / target}; }
};

/// side.json.
struct Side {
  /// Why it could not be built or measured, or a target could not be fuzzed.
  std::string failure;
  Strings targets;
  double seconds = 0;
  long executions = 0;
  int crashing_inputs = 0;
  /// Distinct branch outcomes in the library's own files.
  int branches = 0;
  LORIMER_FIELDS(failure, targets, seconds, executions, crashing_inputs, branches)
};

struct Fuzzed {
  Side side;
  /// In every file of the sources.
  coverage::Measured measured;

  bool entered(const std::string& function) const;
};

/// Measures both at the same time. One without a directory is left blank. Branches count on neither side in
/// the `clients`, and in folders of tests and examples.
std::pair<Fuzzed, Fuzzed> fuzz_side_by_side(const Contender& first, const Contender& second,
                                            const Allowance& allowance, const Strings& clients);

/// The inputs on which a target crashed or hung.
std::vector<Path> failing_inputs(const Contender& contender, const std::string& target);

}  // namespace lorimer::field

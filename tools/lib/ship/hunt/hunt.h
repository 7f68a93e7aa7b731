// `make fuzz`: the emitted harnesses on all cores, from all that earlier runs have found.
#pragma once

#include <functional>

#include "base/process.h"
#include "ship/report/summary.h"
#include "target/project/layout.h"

namespace lorimer::hunt {

struct Plan {
  /// On the clock, without the builds and the triage.
  double seconds = 0;
  long jobs = 1;
  long seed = 1;
  /// From "libfuzzer", "aflpp" and "llm-mutated".
  Strings modes;
  /// Names of lenses.
  Strings sanitizers;
  /// A git revision, or empty.
  std::string since;
  /// For "llm-mutated": the mutator's variables for a harness, and the folder of its server's socket.
  std::function<Environment(const std::string&, const harness::Description&)> mutator;
  Path mutator_folder;
};

struct FuzzedHarness {
  std::string name;
  /// In its corpus.
  int inputs = 0;
  int new_inputs = 0;
  int branches = 0;
  LORIMER_FIELDS(name, inputs, new_inputs, branches)
};

/// fuzz.json: how the latest run went.
struct Yield {
  double seconds = 0;
  long executions = 0;
  bool interrupted = false;
  Strings sanitizers;
  std::vector<FuzzedHarness> harnesses;
  /// Targets on which a fuzzer did not start.
  Strings not_fuzzed;
  /// What the corpora reach, and what they and the trials reach together.
  int corpus_branches = 0;
  report::Share branches;
  std::vector<report::Unreached> unreached;
  LORIMER_FIELDS(seconds, executions, interrupted, sanitizers, harnesses, not_fuzzed, corpus_branches,
                 branches, unreached)
};

/// Throws a UsageError if it names an unknown mode or lens.
void check(const Plan& plan);

/// Leaves the failing inputs for `review`.
Yield fuzz(const project::Layout& layout, const Plan& plan);

std::string yield_text(const project::Layout& layout, const Yield& yield);

}  // namespace lorimer::hunt

// One stretch of fuzzing on all cores, under one lens.
#pragma once

#include "base/process.h"
#include "ship/hunt/builds.h"
#include "ship/hunt/corpus.h"
#include "ship/hunt/status.h"
#include "target/project/layout.h"

namespace lorimer::hunt {

/// One target under one fuzzer.
struct Runner {
  ossfuzz::Target target;
  Corpus* corpus;
  ossfuzz::Engine engine = ossfuzz::Engine::kLibFuzzer;
  /// AFL++'s second binary.
  Path cmplog;
  /// For AFL++'s custom mutator.
  Environment environment;
  std::vector<Path> shared_folders;
};

struct Shift {
  Lens lens;
  std::vector<Runner> runners;
  /// On the clock.
  double seconds = 0;
  long jobs = 1;
  long seed = 1;
};

/// What is found goes to the corpus within a second, and what fails to Layout::untriaged, under a name that
/// begins with the lens's. Returns the names of the targets that could not be fuzzed.
Strings work(const project::Layout& layout, const Shift& shift, StatusLine& status, Tally& tally);

/// From now on, the first Ctrl-C only ends the shifts. A second one ends the process.
void catch_interruption();
bool was_interrupted();

}  // namespace lorimer::hunt

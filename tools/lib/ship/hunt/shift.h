// One stretch of fuzzing on all cores, with one sanitizer.
#pragma once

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
};

struct Shift {
  ossfuzz::Sanitizer sanitizer;
  std::vector<Runner> runners;
  /// On the clock.
  double seconds = 0;
  long jobs = 1;
  long seed = 1;
};

/// What is found goes to the corpus within a second, and what fails to Layout::untriaged, under a name that
/// begins with the sanitizer's. Returns the names of the targets that could not be fuzzed.
Strings work(const project::Layout& layout, const Shift& shift, StatusLine& status, Tally& tally);

/// From now on, the first Ctrl-C only ends the shifts. A second one ends the process.
void catch_interruption();
bool was_interrupted();

}  // namespace lorimer::hunt

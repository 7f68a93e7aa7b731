// The default use of a model: it is asked where the rules fall short, and only what gains is kept.
#pragma once

#include "ship/rescue/offer.h"

namespace lorimer::rescue {

struct Exchange {
  long tokens = 0;
  /// What was wrong with the reply itself. If nothing, the ruling is on its code.
  std::string problem;
  Ruling ruling;
  LORIMER_FIELDS(tokens, problem, ruling)
};

/// The requests about one aim.
struct Round {
  /// A main entry. Empty for the aim of entering more code.
  std::string entry;
  std::vector<Exchange> exchanges;
  /// The ids of the harnesses that it added.
  Strings harnesses;
  /// It stopped for the rules to try a confirmed contract, and goes on if they still fall short.
  bool paused = false;
  LORIMER_FIELDS(entry, exchanges, harnesses, paused)
};

/// rescue.json.
struct Rescue {
  /// A fingerprint of the model and the settings. No aim is asked about twice on the same terms, unless a
  /// harness for it has broken.
  std::string terms;
  std::vector<Round> rounds;
  LORIMER_FIELDS(terms, rounds)
};

/// With the model of the work folder's settings. `settle` must run before and after. It ends early once a
/// contract is confirmed: the steps from `probe` on must then run again, and this after them.
void rescue(const project::Layout& layout);

}  // namespace lorimer::rescue

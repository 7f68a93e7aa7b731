// Changes one thing and looks, until a function's hypotheses hold.
#pragma once

#include "learn/probe/blame.h"

namespace lorimer::probe {

struct Settlement {
  /// Under the hypotheses that held. None if none did.
  std::optional<Reading> reading;
  /// The first thing that went wrong.
  std::string obstacle;
  /// Each as "parameter hypothesis: what refuted it".
  Strings tried;
  /// The obstacle is a null pointer.
  bool met_null = false;
};

/// Runs the protocol with its focus on `function`, and after each failure takes the next hypothesis of what
/// that speaks against. Those that hold stay chosen, and their contracts are settled; otherwise nothing is.
Settlement settle(Bench& bench, const Protocol& protocol, const std::string& function, int attempts);

/// The same on inputs of the caller's, with no choice held at its default.
Settlement settle_on(Bench& bench, const Protocol& protocol, const std::string& function,
                     const Strings& inputs, int attempts);

/// Screens the pool, and settles anew what a document speaks against.
void screen_and_mend(Bench& bench, const Protocol& protocol, Work budget);

}  // namespace lorimer::probe

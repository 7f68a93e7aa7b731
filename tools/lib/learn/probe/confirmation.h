// Tries proposed contracts. One is confirmed if it holds, and a way in runs more code with it than without.
#pragma once

#include "learn/probe/ways.h"

namespace lorimer::probe {

struct Confirmation {
  /// The line as it was proposed.
  std::string proposal;
  bool confirmed = false;
  /// Of one that is not.
  std::string objection;
  /// Of one that is: the way in that gains by it.
  std::string way_in;
  LORIMER_FIELDS(proposal, confirmed, objection, way_in)
};

/// One for each line. The confirmed are stored, so that the next run of `probe` starts from them.
std::vector<Confirmation> confirm(const project::Layout& layout, const contracts::Api& api,
                                  const Library& library, const Strings& lines);

}  // namespace lorimer::probe

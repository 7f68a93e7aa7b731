// What a project's trials reached, item by item. It is too large for results.json.
#pragma once

#include "measure/results/results.h"

namespace lorimer::results {

struct Reach {
  /// The denominator of every arm: the project's libraries, with what any set's targets add to them.
  coverage::Inventory inventory;
  /// For each of the project's cells, the union of its complete trials.
  std::vector<coverage::Coverage> by_cell;
  /// The sources as a coverage build saw them. Empty if none was made.
  Path tree;
};

/// The project's results from the trials' states, and its reach from the batch's files.
std::pair<ProjectResults, Reach> study(const campaign::Campaign& campaign, const std::string& project,
                                       const std::vector<campaign::Trial>& trials);

/// Every trial's state, by project, set and mode. Those that were interrupted are measured first.
std::vector<campaign::Trial> measured_trials(const campaign::Campaign& campaign);

}  // namespace lorimer::results

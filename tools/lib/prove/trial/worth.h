// What each call of a harness gains and costs, judged by the runs that make it against those that do not.
#pragma once

#include <map>

#include "base/record.h"

namespace lorimer::trial {

class Record;

struct Worth {
  /// The share of the accepted runs that make the call.
  double share = 0;
  /// Edges that no run reaches without it.
  int own_edges = 0;
  /// The mean work of those runs, as a multiple of the others'.
  double cost = 1;
  LORIMER_FIELDS(share, own_edges, cost)
};

std::map<std::string, Worth> weigh_calls(const Record& record);

}  // namespace lorimer::trial

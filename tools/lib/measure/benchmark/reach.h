// When a trial first ran the lines that a fix changes.
#pragma once

#include "measure/benchmark/series.h"
#include "measure/campaign/batch.h"

namespace lorimer::benchmark {

/// The keys in Coverage::lines of what the patch changes in the bug's function. An addition stands for the
/// line of code after it.
std::set<std::string> faulty_lines(const Series& series, const Bug& bug,
                                   const coverage::Inventory& inventory);

struct Snapshot {
  /// Of the whole set, as if its targets had taken turns.
  double seconds = 0;
  std::set<std::string> lines;
};

/// The lines reached by the seeds, and then each time that the CPU time has doubled. Crashing inputs count
/// too.
std::vector<Snapshot> lines_over_time(const campaign::Campaign& campaign, const campaign::Trial& trial);

}  // namespace lorimer::benchmark

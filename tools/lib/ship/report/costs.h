// What the steps cost, from the line that GNU time appends to costs.jsonl for each run of one.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::report {

struct StepCost {
  std::string step;
  double seconds = 0;
  double cpu_seconds = 0;
  /// Of the largest single process.
  long peak_kilobytes = 0;
  LORIMER_FIELDS(step, seconds, cpu_seconds, peak_kilobytes)
};

/// All that was spent since the sources were fetched, reruns included.
struct Costs {
  double seconds = 0;
  double cpu_seconds = 0;
  long peak_kilobytes = 0;
  std::vector<StepCost> steps;
  LORIMER_FIELDS(seconds, cpu_seconds, peak_kilobytes, steps)
};

Costs load_costs(const project::Layout& layout);

}  // namespace lorimer::report

#include "ship/report/costs.h"

#include "base/json.h"

namespace lorimer::report {
namespace {

template <class Total>
void add(Total& total, const Json& run) {
  total.seconds += run.value("seconds", 0.0);
  total.cpu_seconds += run.value("user", 0.0) + run.value("system", 0.0);
  total.peak_kilobytes = std::max(total.peak_kilobytes, run.value("peak_kilobytes", 0L));
}

}  // namespace

Costs load_costs(const project::Layout& layout) {
  const Path file = layout.root() / "costs.jsonl";
  Costs costs;
  if (!fs::exists(file)) return costs;
  for (const std::string& line : lines_of(read_file(file))) {
    // A full disk may have cut a line short.
    const Json run = try_json(line);
    if (!run.is_object()) continue;
    const std::string name = run.value("step", "");
    const auto step = std::ranges::find(costs.steps, name, &StepCost::step);
    add(step == costs.steps.end() ? costs.steps.emplace_back(StepCost{name}) : *step, run);
    add(costs, run);
  }
  return costs;
}

}  // namespace lorimer::report

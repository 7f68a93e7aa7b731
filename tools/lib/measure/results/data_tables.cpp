#include "measure/results/tables.h"

namespace lorimer::results {

using campaign::Status;
using campaign::Trial;

Table trials_data(const Results& results) {
  Table table = {.header =
                     split("project harness_set mode trial status seed seconds executions branches functions "
                           "lines crashing_inputs host problem")};
  for (const Trial& trial : results.trials) {
    int crashing_inputs = 0;
    for (const campaign::TargetResult& target : trial.targets) crashing_inputs += target.crashing_inputs;
    const auto measured = [&](int count) { return trial.curve.empty() ? "" : std::to_string(count); };
    table.rows.push_back({trial.project, trial.harness_set, name_of(trial.mode), std::to_string(trial.trial),
                          name_of(trial.status), std::to_string(trial.seed),
                          fmt::format("{:.2f}", trial.seconds), std::to_string(trial.executions),
                          measured(trial.branches), measured(trial.functions), measured(trial.lines),
                          measured(crashing_inputs), trial.machine.host, trial.problem});
  }
  return table;
}

Table curves_data(const Results& results) {
  Table table = {.header = split("project harness_set mode trial seconds branches")};
  for (const Trial& trial : results.trials) {
    if (trial.status != Status::kComplete) continue;
    for (const campaign::CurvePoint& point : trial.curve) {
      table.rows.push_back({trial.project, trial.harness_set, name_of(trial.mode),
                            std::to_string(trial.trial), fmt::format("{:.2f}", point.seconds),
                            std::to_string(point.branches)});
    }
  }
  return table;
}

}  // namespace lorimer::results

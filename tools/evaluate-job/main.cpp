#include "measure/campaign/sets.h"
#include "measure/campaign/trial.h"

using namespace lorimer;

namespace {

fuzzing::Clock::time_point pause_time(const Arguments& arguments) {
  if (!arguments.has("pause-after")) return fuzzing::Clock::time_point::max();
  const auto milliseconds = static_cast<long>(1000 * parse_duration(arguments.text("pause-after")));
  return fuzzing::Clock::now() + std::chrono::milliseconds(milliseconds);
}

void run_job(const Arguments& arguments) {
  const auto campaign = campaign::Campaign::open(arguments.path("BATCH"));
  const std::string job = arguments.text("JOB");
  for (const campaign::TrialId& id : campaign.trials()) {
    if (job == id.set().name()) return campaign::build_set(campaign, id);
    if (job != id.name()) continue;

    const std::optional<campaign::Trial> trial = campaign::run_trial(campaign, id, pause_time(arguments));
    if (!trial) std::exit(slurm::kNeedsMoreTime);
    if (!trial->is_finished()) throw Error("{}: {}", job, trial->problem);
    return say("Finished {}: {} branches", job, trial->branches);
  }
  throw UsageError("the batch has no job \"{}\"", job);
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {.name = "evaluate-job",
                     .summary =
                         "Does what is left of one job of a batch: the builds of project/set, or the trial\n"
                         "project/set/mode/number. `evaluate` runs it, through Make or Slurm.",
                     .operands = {"BATCH", "JOB"},
                     .options = {{"pause-after", "stop fuzzing after this wall time, and exit with 75"}}};
  return tool.run(argc, argv, run_job);
}

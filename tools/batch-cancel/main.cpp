#include "measure/campaign/executors.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "batch-cancel",
      .summary = "Stops a batch, on this machine or on Slurm. Its work is kept, and it can be resumed.",
      .options = {{"name", "of the batch; needed if more than one is running"},
                  {"workdir", "the folder of all results", Option::kValue, "work"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    std::vector<campaign::Campaign> running =
        campaign::batches_in(arguments.path("workdir"), arguments.text("name"));
    std::erase_if(running,
                  [](const campaign::Campaign& one) { return campaign::activity(one.layout).empty(); });
    if (running.empty()) return say("Nothing to cancel: it is not running.");
    if (running.size() > 1) throw UsageError("{} batches are running: give the name of one", running.size());
    campaign::cancel(running.front().layout);
    say("Cancelled {}. The command that started it resumes it.", running.front().batch.name);
  });
}

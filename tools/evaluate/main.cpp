#include "measure/campaign/estimate.h"
#include "measure/campaign/executors.h"
#include "measure/campaign/start.h"
#include "measure/results/report.h"

using namespace lorimer;

namespace {

void evaluate(const Arguments& arguments) {
  const campaign::Settings settings = campaign::settings_from(arguments);
  const Path workdir = fs::absolute(arguments.path("workdir"));
  const bool local = settings.executor == campaign::Executor::kLocal;
  const int cores = static_cast<int>(std::max(1L, arguments.number("jobs")));
  campaign::check_projects(settings, workdir);
  fmt::print("{}", campaign::estimate(settings, workdir, cores));
  std::fflush(stdout);
  if (campaign::is_on(arguments, "dry-run")) return;

  if (!arguments.has("name")) throw UsageError("the batch needs a name, such as NAME=run1");
  campaign::check_name("a batch", arguments.text("name"));
  const campaign::Layout layout(campaign::Layout::all_batches(workdir) / arguments.text("name"));
  if (!local) campaign::check_cluster(layout, settings);
  const campaign::Claim claim(layout, settings.executor);
  const campaign::Campaign campaign = campaign::start(layout, settings, workdir);
  if (!local) return campaign::submit(campaign, settings.slurm);

  campaign::run_locally(campaign, cores);
  const results::Results results = results::write_report(campaign);
  fmt::print("\n{}", results::terminal_text(results, layout));
  std::fflush(stdout);
  if (!campaign.unfinished_trials().empty())
    throw Error("not every trial is complete; the same command tries those again");
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool = {.name = "evaluate",
               .summary =
                   "Starts or resumes a batch of fuzzing trials in <workdir>/evaluations/<name>/.\n"
                   "Each option is the Make variable of the same name; see docs/batches.md.",
               .options = {{"name", "of the batch"},
                           {"workdir", "the folder of all results", Option::kValue, "work"},
                           {"jobs", "how many of this machine's cores to use", Option::kValue, "1"},
                           {"dry-run", "1 to print what it would take, and stop"}}};
  append(tool.options, campaign::setting_options());
  return tool.run(argc, argv, evaluate);
}

#include "measure/results/by_hand.h"
#include "measure/results/report.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "cov-report",
      .summary =
          "Measures branch, function and line coverage with llvm-cov, and prints it as JSON.\n"
          "  cov-report --sources DIR TARGET INPUT... [TARGET INPUT...]\n"
          "      The union over libFuzzer targets built for coverage, each on the files or folders after "
          "it.\n"
          "  cov-report --batch DIR\n"
          "      Writes the results and the report of a batch, finished or not.",
      .operands = {"PATH..."},
      .options = {{"sources", "only files below this folder count, and never a harness", Option::kValue, "/"},
                  {"batch", "the folder of a batch"},
                  kOutputOption}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    if (arguments.has("batch") == arguments.has("PATH"))
      throw UsageError("give either a target and its inputs, or --batch");
    if (arguments.has("PATH"))
      return results::report_by_hand(arguments.all("PATH"), arguments.path("sources"),
                                     arguments.path("output"));
    const auto campaign = campaign::Campaign::open(arguments.path("batch"));
    write_output(arguments.path("output"),
                 results::terminal_text(results::write_report(campaign), campaign.layout));
  });
}

#include "measure/results/comparison.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "compare",
      .summary =
          "Fuzzes the harnesses in FOLDER/oss-fuzz and the maintainers' own under libFuzzer, and writes\n"
          "FOLDER/compare.json. A side that has not changed is neither built nor fuzzed again.",
      .operands = {"FOLDER"},
      .options = {{"duration", "CPU time for each side, shared among its harnesses", Option::kValue, "60s"},
                  {"trials", "how often each side is run", Option::kValue, "1"},
                  {"bare", "1 to fuzz without seeds and dictionaries"},
                  {"seed", "from which the fuzzers' seeds are made", Option::kValue, "1"},
                  {"jobs", "how many run at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const campaign::Experiment experiment = {.trials = arguments.number("trials"),
                                             .duration = arguments.text("duration"),
                                             .bare = campaign::is_on(arguments, "bare"),
                                             .seed = arguments.number("seed")};
    const int jobs = static_cast<int>(std::max(1L, arguments.number("jobs")));
    fmt::print("{}", results::terminal_text(
                         results::compare(project::Layout(arguments.path("FOLDER")), experiment, jobs)));
  });
}

#include "base/json.h"
#include "measure/benchmark/depth.h"
#include "target/project/recipe.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "depth",
      .summary =
          "Runs `compare` on many projects, as shipped and bare, and writes depth.json and depth.md into\n"
          "WORKDIR/dataset/. Run it again to resume.",
      .operands = {"WORKDIR"},
      .options = {{"projects", "the dataset's if left out"},
                  {"duration", "CPU time for each side, shared among its harnesses", Option::kValue, "60s"},
                  {"trials", "how often each side is run", Option::kValue, "3"},
                  {"seed", "from which the fuzzers' seeds are made", Option::kValue, "1"},
                  {"jobs", "how many run at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path workdir = arguments.path("WORKDIR");
    const campaign::Experiment experiment = {.trials = arguments.number("trials"),
                                             .duration = arguments.text("duration"),
                                             .seed = arguments.number("seed")};
    std::vector<benchmark::Depth> depths;
    for (const std::string& project :
         arguments.has("projects") ? split(arguments.text("projects")) : project::known_projects())
      depths.push_back(benchmark::measure_depth(workdir, project, experiment,
                                                static_cast<int>(std::max(1L, arguments.number("jobs")))));
    write_document(workdir / "dataset" / "depth.json", {{"projects", depths}});
    write_file(workdir / "dataset" / "depth.md", benchmark::markdown(depths));
    fmt::print("{}", benchmark::markdown(depths));
  });
}

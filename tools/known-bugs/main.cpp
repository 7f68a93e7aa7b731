#include "base/json.h"
#include "measure/benchmark/benchmark.h"
#include "measure/benchmark/tables.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "known-bugs",
                     .summary =
                         "Generates and fuzzes on sources without their fixes, and says when each known bug "
                         "was reached and\n"
                         "triggered. Writes results.json and results.md into FOLDER. Run it again to resume.",
                     .operands = {"FOLDER", "EVALUATE-OPTION..."},
                     .options = {{"bugs", "the list of bugs; the dataset's if left out"},
                                 {"projects", "only the bugs of these"},
                                 {"harness-sets", "of: maintainers, generated, aimed", Option::kValue,
                                  "maintainers generated aimed"},
                                 {"jobs", "how many run at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path folder = fs::absolute(arguments.path("FOLDER"));
    const Path list =
        arguments.has("bugs") ? arguments.path("bugs") : resource("datasets/known-bugs/bugs.yaml");
    const Strings sets = split(arguments.text("harness-sets"), " ,");
    for (const std::string& set : sets) {
      if (!contains(split("maintainers generated aimed"), set))
        throw UsageError("HARNESS_SETS: \"{}\" is not one of: maintainers generated aimed", set);
    }
    const benchmark::Results results =
        benchmark::run(benchmark::load_subjects(list, split(arguments.text("projects"))),
                       {folder, arguments.number("jobs"), sets, arguments.all("EVALUATE-OPTION")});
    save(folder / "results.json", results);
    write_file(folder / "results.md", benchmark::markdown(results));
    fmt::print("{}", benchmark::markdown(results));
  });
}

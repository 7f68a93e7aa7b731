#include "base/tool.h"
#include "ship/hunt/screening.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "sanitize",
                     .summary =
                         "Runs the seeds of a small project's emitted harnesses under further sanitizers, "
                         "and adds what they\n"
                         "find to findings.json. A larger project is left to `fuzz`.",
                     .operands = {"FOLDER"},
                     .options = {{"sanitizer", "undefined or memory", Option::kRepeated},
                                 {"jobs", "1 makes one build at a time"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    std::vector<hunt::Lens> lenses;
    for (const std::string& name : arguments.all("sanitizer")) {
      if (name != "undefined" && name != "memory")
        throw UsageError("--sanitizer={}: expected undefined or memory", name);
      add_once(lenses, value_named<hunt::Lens>(name));
    }
    if (lenses.empty()) throw UsageError("give --sanitizer=undefined, --sanitizer=memory, or both");
    hunt::screen_seeds(project::Layout(arguments.path("FOLDER")), lenses, arguments.text("jobs") != "1");
  });
}

#include "base/tool.h"
#include "ship/hunt/screening.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "sanitize",
      .summary =
          "Runs the seeds of a small project's emitted harnesses under one more sanitizer, and adds what it\n"
          "finds to findings.json. A larger project is left to `fuzz`.",
      .operands = {"FOLDER"},
      .options = {{"sanitizer", "undefined or memory", Option::kRequired}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const std::string name = arguments.text("sanitizer");
    if (name != "undefined" && name != "memory")
      throw UsageError("--sanitizer={}: expected undefined or memory", name);
    hunt::screen_seeds(project::Layout(arguments.path("FOLDER")), value_named<hunt::Lens>(name));
  });
}

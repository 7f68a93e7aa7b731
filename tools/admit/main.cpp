#include "base/tool.h"
#include "ship/pipeline/schedule.h"
#include "ship/pipeline/settings.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "admit",
      .summary =
          "Prints a triplet's place in the schedule of a project's work folder, such as 3/12,\n"
          "or nothing if the triplets before it have used up the budget.",
      .operands = {"FOLDER", "ID"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    const double budget = pipeline::load_settings(layout).budget.cpu_seconds;
    if (const auto place = pipeline::admit(layout, arguments.text("ID"), budget)) fmt::print("{}\n", *place);
  });
}

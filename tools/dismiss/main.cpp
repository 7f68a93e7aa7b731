#include "base/tool.h"
#include "ship/hunt/review.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "dismiss",
      .summary = "Sets a finding of a project's work folder aside, so that it fails no command again.",
      .operands = {"FOLDER"},
      .options = {{"finding", "its id, or the start of that"}, {"reason", "kept with the finding"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const triage::Finding finding = hunt::dismiss(project::Layout(arguments.path("FOLDER")),
                                                  arguments.text("finding"), arguments.text("reason"));
    fmt::print("Dismissed {}: {} in {}\n", finding.id, finding.kind, finding.function);
  });
}

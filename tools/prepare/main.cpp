#include "base/tool.h"
#include "target/prepare/prepare.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "prepare",
      .summary =
          "Builds a fetched project under AddressSanitizer and for coverage, works out what its\n"
          "recipe leaves open, and writes compile_commands.json and project.json.",
      .operands = {"DIRECTORY"},
      .options = {
          {"restore", "only make the builds again, if they are gone or were moved", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("DIRECTORY"));
    arguments.has("restore") ? prepare::restore_builds(layout) : prepare::prepare(layout);
  });
}

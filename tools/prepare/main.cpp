#include "base/tool.h"
#include "prepare/prepare.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "prepare",
      .summary =
          "Builds a fetched project under AddressSanitizer and for coverage, works out what its\n"
          "recipe leaves open, and writes compile_commands.json and project.json.",
      .operands = {"DIRECTORY"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    prepare::prepare(project::Layout(arguments.path("DIRECTORY")));
  });
}

#include "base/tool.h"
#include "pipeline/emission.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "emit",
      .summary =
          "Chooses the fewest proven harnesses of a project's work folder that keep the coverage, writes\n"
          "them to oss-fuzz/, and proves that by building it and starting each target on its seeds.",
      .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    pipeline::emit(project::Layout(arguments.path("FOLDER")));
  });
}

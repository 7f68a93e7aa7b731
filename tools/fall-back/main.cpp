#include "base/tool.h"
#include "ship/report/fallback.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "fall-back",
      .summary =
          "If a library's harnesses miss its main job and it has a tool or an example, writes a\n"
          "recipe that drives that through its main, and prints the recipe's path.",
      .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    if (const auto recipe = report::write_fallback(project::Layout(arguments.path("FOLDER"))))
      fmt::print("{}\n", recipe->string());
  });
}

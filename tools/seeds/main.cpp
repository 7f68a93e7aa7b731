#include "base/tool.h"
#include "prove/seeds/pool.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      .name = "seeds",
      .summary =
          "Fills seed-pool/, beside PROJECT_JSON, with what might be valid input: the project's\n"
          "samples, the literals and cases in its tests, and what `record` kept. Each trial takes what\n"
          "suits it.",
      .operands = {"PROJECT_JSON"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout = project::Layout::around(arguments.path("PROJECT_JSON"));
    seeds::save_pool(layout, seeds::collect_pool(layout));
  });
}

#include "base/tool.h"
#include "ship/report/progress.h"
#include "target/project/layout.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "progress",
                     .summary =
                         "Adds the messages of generation, from standard input, to FOLDER/pipeline.log. A "
                         "terminal is shown\n"
                         "the step under way on one line; any other standard error gets every message.",
                     .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    report::relay_progress(layout.root().filename(), layout.root() / "pipeline.log");
  });
}

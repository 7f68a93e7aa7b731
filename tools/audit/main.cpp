#include "base/tool.h"
#include "ship/audit/audit.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "audit",
                     .summary =
                         "Puts the harnesses in a project's own sources through the trial, compares them "
                         "with the generated\n"
                         "ones in its work folder, and writes audit.json there.",
                     .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    fmt::print("{}", audit::terminal_text(layout, audit::audit(layout)));
  });
}

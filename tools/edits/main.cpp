#include "base/tool.h"
#include "prove/triage/findings.h"
#include "ship/pipeline/edits.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "edits",
                     .summary =
                         "Notes which files of a project's work folder the user has added or edited, and "
                         "gives each finding\n"
                         "a copy of its harness. The pipeline runs this before it makes anything again.",
                     .operands = {"FOLDER"},
                     .options = {{"list", "also print those files", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    triage::load_ledger(layout);
    pipeline::note_edits(layout);
    if (!arguments.has("list")) return;
    for (const std::string& name : pipeline::noted_edits(layout)) fmt::print("{}\n", name);
  });
}

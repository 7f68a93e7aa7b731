#include "base/advice.h"
#include "base/tool.h"
#include "ship/hunt/review.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "replay",
      .summary =
          "Runs the input of every finding in a project's work folder on its present build, and updates "
          "each\n"
          "status. Exits with 1 if a bug is open.",
      .operands = {"FOLDER"},
      .options = {{"quiet", "only update findings.json, from the build as it is", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    if (!fs::exists(layout.findings())) {
      throw Error("{}: there is no such file yet; run `{}` first", layout.findings().string(),
                  typed_goal("pipeline", layout.root().filename().string()));
    }
    if (!arguments.has("quiet")) prepare::check_sources_unchanged(layout);
    const triage::Findings before = triage::load_ledger(layout);
    const triage::Findings now = hunt::review(layout);
    if (arguments.has("quiet")) return;
    fmt::print("{}", hunt::findings_text(layout, before, now));
    hunt::insist_on_no_bug(now);
  });
}

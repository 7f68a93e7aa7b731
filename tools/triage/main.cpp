#include "base/table.h"
#include "base/tool.h"
#include "prove/triage/triage.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

namespace {

std::vector<triage::Case> cases_of(const project::Layout& layout, const Arguments& arguments) {
  std::vector<triage::Case> cases;
  for (const std::string& id : arguments.all("ID")) {
    const project::HarnessLayout folder = layout.harness(id);
    if (!fs::is_directory(folder.root)) throw Error("{}: no such harness", folder.root.string());
    triage::Case& one = cases.emplace_back(triage::Case{folder.source(), files_below(folder.crashes())});
    for (const Path inputs : arguments.all("inputs")) {
      if (!fs::is_directory(inputs)) throw Error("{}: no such folder", inputs.string());
      append(one.inputs, files_below(inputs));
    }
  }
  return cases;
}

std::vector<trial::Sighting> sightings_of(const project::Layout& layout, const Arguments& arguments) {
  std::vector<trial::Sighting> sightings;
  for (const std::string& id : arguments.all("ID"))
    append(sightings, trial::sightings_of(layout.harness(id)));
  return sightings;
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      "triage",
      "Replays the crashing inputs of a work directory's harnesses, groups and minimises them, and\n"
      "gives each group a verdict. Adds to findings.json and findings/, and replays what they hold.",
      {"FOLDER", "ID..."},
      {{"inputs", "a folder of further inputs for the one harness named", Option::kRepeated},
       {"as-built", "do not refuse when the sources have changed since the build", Option::kSwitch},
       {"output,o", "write a list of its own here instead"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    if (arguments.has("inputs") && arguments.all("ID").size() != 1)
      throw UsageError("--inputs needs exactly one harness ID");
    const project::Layout layout(arguments.path("FOLDER"));
    if (!arguments.has("as-built")) prepare::check_sources_unchanged(layout);
    const triage::Findings all =
        triage::examine(layout, cases_of(layout, arguments),
                        arguments.has("output") ? arguments.path("output") : layout.findings(),
                        sightings_of(layout, arguments));
    for (const triage::Finding& finding : all.findings)
      say("{}: {} in {} ({})",
          finding.status == triage::Status::kOpen ? name_of(finding.verdict) : name_of(finding.status),
          finding.kind, finding.function.empty() ? "the harness" : finding.function,
          counted(finding.count, "input"));
    if (!all.not_reproduced.empty())
      say("{} did not fail again", counted(std::ssize(all.not_reproduced), "input"));
  });
}

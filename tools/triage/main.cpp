#include "base/tool.h"
#include "prove/triage/triage.h"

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
      "gives each group a verdict. Writes findings.json and findings/.",
      {"FOLDER", "ID..."},
      {{"inputs", "a folder of further inputs for the one harness named", Option::kRepeated},
       {"output,o", "write here instead of to FOLDER/findings.json"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    if (arguments.has("inputs") && arguments.all("ID").size() != 1)
      throw UsageError("--inputs needs exactly one harness ID");
    const project::Layout layout(arguments.path("FOLDER"));
    const triage::Findings all =
        triage::examine(layout, cases_of(layout, arguments),
                        arguments.has("output") ? arguments.path("output") : layout.findings(),
                        sightings_of(layout, arguments));
    for (const triage::Finding& finding : all.findings)
      say("{}: {} in {} ({} inputs)", name_of(finding.verdict), finding.kind,
          finding.function.empty() ? "the harness" : finding.function, finding.count);
    if (!all.not_reproduced.empty()) say("{} inputs did not fail again", all.not_reproduced.size());
  });
}

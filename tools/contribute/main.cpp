#include "base/tool.h"
#include "ship/handover/contribution.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "contribute",
      "Writes contribution/ in a work directory: the harnesses that are fit to submit, as a new OSS-Fuzz\n"
      "project, as additions to an existing one and as a patch for its own repository. Sends nothing.",
      {"FOLDER"},
      {{"contact", "the e-mail address of one of the project's committers"},
       {"existing", "the project's directory in a checkout of OSS-Fuzz"},
       {"holder", "of the copyright in the patch's files; the project's authors if left out"},
       {"duration", "CPU time for fuzzing the existing harnesses", Option::kValue, "60s"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    const handover::Offer offer = {arguments.text("contact"), arguments.path("existing"),
                                   parse_duration(arguments.text("duration")), arguments.text("holder")};
    for (const std::string& note : handover::write_contribution(layout, offer)) say("warning: {}", note);
    fmt::print("Read {} first.\n", (layout.root() / "contribution" / "DESCRIPTION.md").string());
  });
}

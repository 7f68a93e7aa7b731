#include "base/tool.h"
#include "ship/pipeline/settings.h"
#include "ship/rescue/brief.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "brief",
      .summary = "Prints what an author needs to write the harness that a project's work folder lacks most.",
      .operands = {"FOLDER"},
      .options = {kOutputOption, {"entry", "the public function to drive instead"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    write_output(arguments.path("output"),
                 rescue::brief_for_agent(layout, arguments.text("entry"),
                                         pipeline::load_settings(layout).harnesses.effort));
  });
}

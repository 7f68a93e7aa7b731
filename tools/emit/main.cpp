#include "base/tool.h"
#include "ship/ossfuzz/proof.h"
#include "ship/pipeline/emission.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "emit",
      .summary =
          "Chooses the fewest proven harnesses of a project's work folder that keep the coverage, writes\n"
          "them to oss-fuzz/, and proves that by building it and starting each target on its seeds.",
      .operands = {"FOLDER"},
      .options = {
          {"list", "only print the ids of those that it would choose", Option::kSwitch},
          {"ahead", "only run the project's own build, with which the proof begins", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    if (arguments.has("ahead")) return ossfuzz::begin_proof(layout);
    if (!arguments.has("list")) return pipeline::emit(layout);
    for (const pipeline::Chosen& chosen : pipeline::choose(layout).chosen) fmt::print("{}\n", chosen.id);
  });
}

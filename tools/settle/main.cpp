#include "base/tool.h"
#include "ship/pipeline/settlement.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "settle",
      .summary =
          "Writes a harness for each scheduled triplet of a project's work folder, triages the crashes, "
          "gives\n"
          "the long trial to those that would be emitted, and writes once more any that triage blames.\n"
          "The pipeline's variables, such as SEED and EFFORT, must be in the environment.",
      .operands = {"FOLDER"},
      .options = {{"jobs", "how many harnesses are worked on at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    pipeline::settle(project::Layout(arguments.path("FOLDER")), std::max(arguments.number("jobs"), 1L));
  });
}

#include "base/tool.h"
#include "ship/rescue/rescue.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "rescue",
      .summary =
          "Asks the model of a project's work folder for whole harnesses and makers where the rules fall "
          "short,\n"
          "stores those that pass and gain, and writes rescue.json. Run settle before and after.\n"
          "It ends early when it adds to proposals.txt: run the steps from probe on, and then this again.",
      .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    rescue::rescue(layout);
  });
}

#include "base/tool.h"
#include "ship/pipeline/schedule.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "schedule",
      .summary =
          "Splits the triplets.json of a project's work folder into harnesses/<id>/triplet.json, and lists\n"
          "those to try in harnesses/order.txt. A triplet that has not changed keeps its file's time.",
      .operands = {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    pipeline::write_schedule(project::Layout(arguments.path("FOLDER")));
  });
}

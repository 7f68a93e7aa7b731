#include "base/tool.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "fetch",
      .summary =
          "Puts a project's sources and recipe into its work directory: source/, recipe.yaml and\n"
          "origin.json. Touches nothing if they are up to date.",
      .operands = {"DIRECTORY"},
      .options = {{"project", "the project's name", Option::kRequired},
                  {"source", "a folder or git address to take, instead of a dataset project"},
                  {"recipe", "how to get and build the project; worked out if left out"},
                  {"upstream", "take the head of the upstream repository", Option::kSwitch},
                  {"workdir", "a folder of results to leave out, should it lie inside the source"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    prepare::fetch(project::Layout(arguments.path("DIRECTORY")), {.project = arguments.text("project"),
                                                                  .source = arguments.text("source"),
                                                                  .recipe = arguments.path("recipe"),
                                                                  .upstream = arguments.has("upstream"),
                                                                  .workdir = arguments.path("workdir")});
  });
}

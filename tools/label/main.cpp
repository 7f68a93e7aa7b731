#include "base/tool.h"
#include "flow/roles.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {"label",
                     "Gives each public function its roles (ISF, PRF, HPF), with the evidence.",
                     {"facts.json"},
                     {kOutputOption}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path file = arguments.path("facts.json");
    const flow::Api api(facts::load_facts(file));
    const project::Project project = project::load_project(project::Layout::around(file));
    flow::save_labels(arguments.path("output"), flow::label_functions(api, project));
  });
}

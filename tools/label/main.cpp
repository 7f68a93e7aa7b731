#include "base/tool.h"
#include "write/prompted/options.h"
#include "write/prompted/votes.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {"label",
                     "Gives each public function its roles (ISF, PRF, HPF), with the evidence.",
                     {"facts.json"},
                     prompted::with_model_options({kOutputOption})};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path file = arguments.path("facts.json");

    const project::Layout layout = project::Layout::around(file);
    const contracts::Api api(probe::caught_up(layout));
    const probe::Knowledge knowledge = probe::load_knowledge(layout);
    const auto client = prompted::client_for(arguments, layout);
    graph::save_labels(arguments.path("output"), client ? prompted::label_with_votes(api, knowledge, *client)
                                                        : graph::label_functions(api, knowledge));
  });
}

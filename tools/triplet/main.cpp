#include "base/tool.h"
#include "learn/flow/ranking.h"
#include "target/project/project.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "triplet",
      "Makes one function triplet for each way in, and ranks them by the code that they reach.",
      {"sfg.json"},
      {kOutputOption,
       {"function", "only triplets that can reach this function, which may be internal"},
       {"limit", "how many triplets get a harness at most", Option::kValue, "24"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const flow::Graph graph = flow::load_graph(arguments.path("sfg.json"));
    const project::Layout layout = project::Layout::around(arguments.path("sfg.json"));
    const flow::Api api(facts::load_facts(layout.facts()));
    const flow::Scope scope = {project::load_project(layout).hints.entries, arguments.text("function"),
                               static_cast<size_t>(arguments.number("limit"))};
    flow::save_triplets(arguments.path("output"),
                        flow::rank_triplets(api, flow::load_labels(layout.labels()), graph, scope));
  });
}

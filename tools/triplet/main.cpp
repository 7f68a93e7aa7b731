#include "base/tool.h"
#include "learn/graph/ranking.h"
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
    const graph::Graph graph = graph::load_graph(arguments.path("sfg.json"));
    const project::Layout layout = project::Layout::around(arguments.path("sfg.json"));
    const contracts::Api api(probe::caught_up(layout));
    const graph::Scope scope = {arguments.text("function"), static_cast<size_t>(arguments.number("limit"))};
    graph::save_triplets(arguments.path("output"),
                         graph::rank_triplets(api, probe::load_knowledge(layout),
                                              graph::load_labels(layout.labels()), graph, scope));
  });
}

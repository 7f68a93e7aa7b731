#include "base/tool.h"
#include "learn/graph/graph.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {"sfg",
                     "Builds the structural flow graph: object types, and the functions between them.",
                     {"labels.json"},
                     {kOutputOption, {"picture", "also draw the graph into this SVG file"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const graph::Graph graph = graph::build_graph(graph::load_labels(arguments.path("labels.json")));
    if (arguments.has("picture")) write_file(arguments.path("picture"), graph::draw(graph));
    graph::save_graph(arguments.path("output"), graph);
  });
}

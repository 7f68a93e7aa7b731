#include "base/tool.h"
#include "learn/flow/graph.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {"sfg",
                     "Builds the structural flow graph: object types, and the functions between them.",
                     {"labels.json"},
                     {kOutputOption, {"picture", "also draw the graph into this SVG file"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const flow::Graph graph = flow::build_graph(flow::load_labels(arguments.path("labels.json")));
    if (arguments.has("picture")) write_file(arguments.path("picture"), flow::draw(graph));
    flow::save_graph(arguments.path("output"), graph);
  });
}

#include "learn/graph/graph.h"

#include "base/json.h"
#include "base/process.h"

namespace lorimer::graph {
namespace {

constexpr size_t kMostCurvedArrows = 100;
constexpr size_t kMostNamesOnAnArrow = 4;

Strings objects_of(const std::vector<const Slot*>& slots) {
  Strings objects;
  for (const Slot* slot : slots) add_once(objects, slot->object);
  return objects;
}

std::string dot_text(const std::string& text) {
  return "\"" + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + "\"";
}

}  // namespace

Graph build_graph(const Labels& labels) {
  Graph graph = {.nodes = {kNullNode}};
  for (const Label& label : labels.functions) {
    if (!label.rejected.empty() || label.roles.empty()) continue;
    Strings sources = objects_of(label.inputs());
    Strings targets = objects_of(label.products());
    if (sources.empty()) sources = {kNullNode};
    // What only reads or changes an object leaves it in place.
    if (targets.empty()) targets = {label.releases ? kNullNode : sources[0]};
    for (const std::string& from : sources) {
      for (const std::string& to : targets) {
        add_once(graph.nodes, from);
        add_once(graph.nodes, to);
        graph.edges.push_back({from, to, label.name, label.roles});
      }
    }
  }
  return graph;
}

std::string draw(const Graph& graph) {
  std::map<std::tuple<std::string, std::string, bool>, Strings> arrows;
  for (const Edge& edge : graph.edges)
    arrows[{edge.from, edge.to, contains(edge.roles, Role::kIsf)}].push_back(edge.function);
  std::string dot = R"(digraph flow { rankdir=LR; bgcolor=transparent;
    node [shape=box, style="rounded,filled", fillcolor="#eef2f7", color="#52606d", fontname=Helvetica, fontsize=11];
    edge [color="#7b8794", fontname=Helvetica, fontsize=9];
  )";
  // A careful layout of hundreds of arrows takes minutes.
  if (arrows.size() > kMostCurvedArrows) dot += "splines=line; nslimit=1; nslimit1=1; mclimit=0.1;\n";
  for (const std::string& node : graph.nodes)
    dot += dot_text(node) + (node == kNullNode ? " [shape=circle];\n" : ";\n");
  for (auto& [arrow, names] : arrows) {
    const auto& [from, to, way_in] = arrow;
    if (names.size() > kMostNamesOnAnArrow) {
      const size_t more = names.size() - kMostNamesOnAnArrow + 1;
      names.resize(kMostNamesOnAnArrow);
      names.back() = fmt::format("and {} more", more);
    }
    dot += fmt::format("{} -> {} [label={}{}];\n", dot_text(from), dot_text(to), dot_text(join(names, "\n")),
                       way_in ? R"(, color="#c2410c", fontcolor="#c2410c", penwidth=2)" : "");
  }
  return run_checked({.arguments = {"dot", "-Tsvg"}, .input = dot + "}\n"}).out;
}

Graph load_graph(const Path& file) {
  return load<Graph>(file);
}

void save_graph(const Path& file, const Graph& graph) {
  save(file, graph);
}

}  // namespace lorimer::graph

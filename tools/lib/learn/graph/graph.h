// sfg.json: the structural flow graph. Nodes are object types; each usable function is an edge from what
// it is given to what it hands back, or to the null node for nothing.
#pragma once

#include "learn/graph/labels.h"

namespace lorimer::graph {

inline const std::string kNullNode = "(null)";

struct Edge {
  std::string from;
  std::string to;
  std::string function;
  std::vector<Role> roles;
  LORIMER_FIELDS(from, to, function, roles)
};

struct Graph {
  Strings nodes;
  std::vector<Edge> edges;
  LORIMER_FIELDS(nodes, edges)
};

Graph build_graph(const Labels& labels);

/// As SVG, by Graphviz. Edges between the same two nodes are drawn as one.
std::string draw(const Graph& graph);

Graph load_graph(const Path& file);
void save_graph(const Path& file, const Graph& graph);

}  // namespace lorimer::graph

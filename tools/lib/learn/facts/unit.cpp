#include "learn/facts/unit.h"

#include "learn/facts/body.h"

namespace lorimer::facts {

std::string Unit::constant_name(Node node) const {
  const Node bare = node.bare();
  if (bare.is("identifier"))
    return api.constants.contains(std::string(bare.text())) ? std::string(bare.text()) : "";
  if (!literal_value(node.text()) && !identifiers_in(bare.text()).empty()) return "";
  const std::optional<long> value = literal_value(node.text());
  for (const std::string& name : identifiers_in(originals.line(source.places.at(node.row())))) {
    const auto constant = api.constants.find(name);
    if (constant != api.constants.end() && constant->second == value) return name;
  }
  return "";
}

void read_unit(const Preprocessed& source, Originals& originals, Facts& api, ValueGraph& graph) {
  const SyntaxTree tree(source.text);
  Unit unit = {source, originals, api, graph};
  std::vector<std::pair<Node, Declared>> definitions;
  for (const Node node : tree.root().children()) {
    for (Declared& declared : read_declaration(node, unit.types)) {
      const std::string& name = declared.variable.name;
      // Of a header's inline functions, the public ones are known by their plain names.
      const bool hidden = declared.is_static && api.find(name) == nullptr;
      unit.globals.try_emplace(name, Global{hidden ? unit.file_of(node) + ":" + name : name,
                                            declared.variable.type, declared.is_function});
      if (node.is("function_definition") || declared.initializer) definitions.emplace_back(node, declared);
    }
  }
  for (const auto& [node, declared] : definitions) {
    const std::string& key = unit.globals.at(declared.variable.name).key;
    if (graph.code.contains(key)) continue;
    if (declared.initializer) {
      read_table(unit, key, declared);
      continue;
    }
    read_body(unit, key, declared, node["body"]);
    ++api.definitions;
    if (node.has_error()) ++api.definitions_with_parse_errors;
  }
}

}  // namespace lorimer::facts

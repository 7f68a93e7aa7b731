#include "learn/facts/unit.h"

#include "learn/facts/body.h"
#include "learn/facts/folding.h"

namespace lorimer::facts {

std::string Unit::constant_name(Node node) const {
  const Node bare = node.bare();
  if (bare.is("identifier"))
    return api.constants.contains(std::string(bare.text())) ? std::string(bare.text()) : "";
  const std::optional<long> value = folded(node, api);
  if (!value) return "";
  for (const std::string& name : identifiers_in(originals.line(source.places.at(node.row())))) {
    const std::optional<long> known = api.value_of(name);
    // Folding knows no types, so -1 may stand for the largest unsigned int.
    if (known && static_cast<uint32_t>(*known) == static_cast<uint32_t>(*value) &&
        (known == value || *known < 0 || *value < 0)) {
      return name;
    }
  }
  return "";
}

void adopt_type(const std::string& name, const Types& standard, Types& types) {
  if (const auto alias = standard.typedefs.find(name); alias != standard.typedefs.end()) {
    if (types.typedefs.insert(*alias).second) adopt_type(alias->second.base, standard, types);
  }
  const auto size = standard.sizes.find(name);
  if (size == standard.sizes.end() || !types.sizes.insert(*size).second) return;
  const auto structure = standard.structures.find(name);
  if (structure == standard.structures.end() || !types.structures.insert(*structure).second) return;
  for (const Variable& field : structure->second) adopt_type(field.type.base, standard, types);
}

void read_unit(const Preprocessed& source, const Types& standard, Originals& originals, Facts& api,
               ValueGraph& graph) {
  const SyntaxTree tree(source.text);
  Unit unit = {source, originals, api, graph, standard};
  unit.types.typedefs.insert(api.types.typedefs.begin(), api.types.typedefs.end());
  for (const std::string& name : identifiers_in(source.text)) {
    if (standard.typedefs.contains(name)) adopt_type(name, standard, api.types);
  }
  std::vector<std::pair<Node, Declared>> definitions;
  for (const Node node : tree.root().children()) {
    for (Declared& declared : read_declaration(node, unit.types)) {
      const std::string& name = declared.variable.name;
      // Of a header's inline functions, the public ones are known by their plain names.
      const bool hidden = declared.is_static && api.find(name) == nullptr;
      unit.globals.try_emplace(name, Global{hidden ? unit.file_of(node) + ":" + name : name,
                                            declared.variable.type, declared.is_function});
      if (!declared.is_function && (declared.initializer || !(declared.is_extern || declared.is_static)))
        graph.variables.insert(name);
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

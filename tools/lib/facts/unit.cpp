#include "facts/unit.h"

#include "facts/body.h"

namespace lorimer::facts {
namespace {

constexpr size_t kLongestToken = 32;

/// The text of a list such as {'I', 'D', 0} or {0x89, 0x50}, as in a string literal.
std::string list_as_text(Node list) {
  std::string text;
  const std::vector<Node> items = list.children();
  if (items.size() > kLongestToken) return "";
  for (const Node& item : items) {
    const std::string_view written = item.bare().text();
    const bool character = item.bare().is("char_literal");
    const std::optional<long> value = written == "'\\0'"                 ? 0
                                      : character && written.size() == 3 ? written[1]
                                                                         : literal_value(written);
    if (!value || *value < 0 || *value > UINT8_MAX) return "";
    if (*value != 0 || &item != &items.back()) text += fmt::format("\\{:03o}", *value);
  }
  return text;
}

}  // namespace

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

void Unit::note_token(Node node, Code& code) const {
  const std::string_view text = node.text();
  if (node.is("initializer_list")) {
    if (const std::string token = list_as_text(node); token.size() > 4) code.tokens.insert(token);
  } else if (text.starts_with('"') && text.size() > 3 && text.size() <= kLongestToken) {
    // Messages and formats are what a library writes, not what it reads.
    const bool message = std::ranges::count(text, ' ') > 1 || has_text(text, "%s") || has_text(text, "%d");
    if (!message && !text.ends_with(".c\"")) code.tokens.emplace(text.substr(1, text.size() - 2));
  }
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

#include "learn/facts/syntax.h"

#include "base/error.h"

extern "C" const TSLanguage* tree_sitter_c();

namespace lorimer::facts {

Node Node::operator[](std::string_view field) const {
  if (!*this) return {};
  return {ts_node_child_by_field_name(node_, field.data(), field.size()), source_};
}

std::vector<Node> Node::children(std::string_view field) const {
  std::vector<Node> found;
  if (!*this) return found;
  TSTreeCursor cursor = ts_tree_cursor_new(node_);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const Node child(ts_tree_cursor_current_node(&cursor), source_);
    if (!ts_node_is_named(child.node_) || child.is("comment")) continue;
    const char* const name = field.empty() ? "" : ts_tree_cursor_current_field_name(&cursor);
    if (name != nullptr && name == field) found.push_back(child);
  }
  ts_tree_cursor_delete(&cursor);
  return found;
}

Node Node::bare() const {
  if (is("cast_expression")) return (*this)["value"].bare();
  if (!is("parenthesized_expression")) return *this;
  const std::vector<Node> inside = children();
  return inside.empty() ? Node() : inside.back().bare();
}

SyntaxTree::SyntaxTree(std::string_view source) : source_(source), tree_(nullptr, ts_tree_delete) {
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), tree_sitter_c())) {
    throw Error("tree-sitter's C grammar does not fit its library");
  }
  tree_.reset(ts_parser_parse_string(parser.get(), nullptr, source.data(), source.size()));
}

}  // namespace lorimer::facts

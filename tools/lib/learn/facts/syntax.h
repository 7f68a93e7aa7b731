// A C syntax tree from tree-sitter.
#pragma once

#include <tree_sitter/api.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lorimer::facts {

/// May be absent, and then has no kind, text or children.
class Node {
 public:
  Node() = default;
  Node(TSNode node, std::string_view source) : node_(node), source_(source) {}

  explicit operator bool() const { return !ts_node_is_null(node_); }
  std::string_view kind() const { return *this ? ts_node_type(node_) : ""; }
  bool is(std::string_view wanted) const { return kind() == wanted; }
  std::string_view text() const { return *this ? source_.substr(start(), end() - start()) : ""; }
  size_t start() const { return ts_node_start_byte(node_); }
  size_t end() const { return ts_node_end_byte(node_); }
  /// From 0.
  size_t row() const { return ts_node_start_point(node_).row; }
  size_t last_row() const { return ts_node_end_point(node_).row; }
  bool has_error() const { return ts_node_has_error(node_); }

  Node operator[](std::string_view field) const;
  /// The named children; with a `field`, only those in it.
  std::vector<Node> children(std::string_view field = "") const;
  /// The expression inside any parentheses and casts.
  Node bare() const;

 private:
  TSNode node_{};
  std::string_view source_;
};

class SyntaxTree {
 public:
  /// `source` must outlive the tree.
  explicit SyntaxTree(std::string_view source);

  Node root() const { return {ts_tree_root_node(tree_.get()), source_}; }

 private:
  std::string_view source_;
  std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
};

}  // namespace lorimer::facts

// Its nodes lie in a pool and know their parents. The document is words, and the tree comes back through a
// reference to a pointer.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace grove {

struct Cell;

/// It is only ever made from text.
class Label {
 public:
  Label(const std::string& text) : text(text) {}  // NOLINT(google-explicit-constructor)
  std::string text;
};

struct Leaf {
  int size() const;
  uint32_t word;
};

class Node {
 public:
  explicit Node(Cell* cell) : cell_(cell) {}
  Node parent() const;
  /// A new child.
  Node sprout();
  /// Nodes below this one may no longer be used.
  void prune();
  int depth() const;
  std::vector<Leaf> leaves() const;
  /// Overwrites the hint, which must therefore be no loop's item.
  int seek(Leaf& hint) const;
  bool is_called(const Label& label) const;

 private:
  Cell* cell_;
};

class Tree {
 public:
  /// Returns 0 on success. The caller deletes the tree.
  static int grow(const std::vector<uint32_t>& words, Tree*& tree);
  ~Tree();
  Node last() const;

 private:
  Tree();
  std::deque<Cell>* pool_;
};

}  // namespace grove

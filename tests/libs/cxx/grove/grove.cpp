#include "grove.h"

namespace grove {

struct Cell {
  std::deque<Cell>* pool;
  Cell* parent;
  uint32_t word;
  bool is_pruned;
};

Node Node::parent() const {
  if (cell_->parent == nullptr) return *this;
  return Node(cell_->parent);
}

Node Node::sprout() {
  if (cell_->pool->size() > 1000) return *this;
  cell_->pool->push_back({cell_->pool, cell_, 0, false});
  return Node(&cell_->pool->back());
}

void Node::prune() {
  for (Cell& cell : *cell_->pool) {
    if (cell.parent == cell_) cell.is_pruned = true;
  }
}

int Node::depth() const {
  int depth = 0;
  for (const Cell* cell = cell_; cell->parent != nullptr; cell = cell->parent) ++depth;
  return depth;
}

std::vector<Leaf> Node::leaves() const {
  std::vector<Leaf> leaves;
  for (const Cell& cell : *cell_->pool) leaves.push_back({cell.word});
  return leaves;
}

int Node::seek(Leaf& hint) const {
  int turns = 0;
  for (; hint.word > cell_->word; ++turns) hint.word /= 2;
  return turns;
}

int Leaf::size() const {
  int digits = 0;
  for (uint32_t rest = word; rest > 0; rest /= 10) ++digits;
  return digits;
}

bool Node::is_called(const Label& label) const {
  for (const char letter : label.text) {
    if (letter < 'a' || letter > 'z') return false;
  }
  return label.text.size() == cell_->word;
}

Tree::Tree() : pool_(new std::deque<Cell>) {}

Tree::~Tree() {
  delete pool_;
}

int Tree::grow(const std::vector<uint32_t>& words, Tree*& tree) {
  if (words.empty() || words[0] != 0x65657274) return -1;
  tree = new Tree;
  Cell* current = nullptr;
  for (const uint32_t word : words) {
    if ((word & 0xff) == ')' && current != nullptr && current->parent != nullptr) {
      current = current->parent;
      continue;
    }
    tree->pool_->push_back({tree->pool_, current, word >> 24, false});
    if (current == nullptr || (word & 0xff) == '(') current = &tree->pool_->back();
  }
  return 0;
}

Node Tree::last() const {
  return Node(&pool_->back());
}

}  // namespace grove

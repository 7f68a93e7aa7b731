#include "burrow.h"

#include <algorithm>

namespace burrow {

const char* Room::dig_from(const char* at, int level) {
  while (*at >= 'a' && *at <= 'z') name_ += *at++;
  while (*at == '(' && level < 16) {
    rooms_.emplace_back();
    at = rooms_.back().dig_from(at + 1, level + 1);
    if (at == nullptr || *at++ != ')') return nullptr;
  }
  return at;
}

bool Room::dig(const std::string& plan) {
  return dig_from(plan.c_str(), 0) != nullptr && !name_.empty();
}

const Room& Room::find(const std::string& name) const {
  static const Room nowhere;
  for (const Room& room : rooms_) {
    if (room.name_ == name) return room;
  }
  return nowhere;
}

int Room::depth() const {
  int deepest = 0;
  for (const Room& room : rooms_) deepest = std::max(deepest, room.depth());
  return deepest + 1;
}

int Room::letters() const {
  int count = static_cast<int>(name_.size());
  for (const Room& room : rooms_) count += room.letters();
  return count;
}

}  // namespace burrow

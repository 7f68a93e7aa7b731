#include "learn/facts/value_graph.h"

namespace lorimer::facts {

Value pointee_of(Value pointer) {
  static constexpr std::array kNext = {kPointee, kMember, kMember, kSelf, kMember};
  return {pointer.slot, kNext.at(pointer.depth)};
}

SlotId ValueGraph::add_slot() {
  slots_.emplace_back();
  return size() - 1;
}

SlotId ValueGraph::shared_slot(const std::string& key) {
  const auto [entry, added] = shared_.try_emplace(key, size());
  if (added) slots_.emplace_back().shared = true;
  return entry->second;
}

std::optional<SlotId> ValueGraph::find_shared(const std::string& key) const {
  const auto entry = shared_.find(key);
  return entry == shared_.end() ? std::nullopt : std::optional(entry->second);
}

void ValueGraph::flow(const Values& values, SlotId destination) {
  for (const Value& value : values)
    slots_[value.slot].flows.push_back({destination, value.depth, value.exact});
}

void ValueGraph::use(const Values& values, UseBits uses) {
  for (const Value& value : values) {
    if (value.depth <= kMember) slots_[value.slot].uses.at(value.depth) |= uses;
    if (value.depth == kInterior)
      slots_[value.slot].uses[kSelf] |= uses & (bit(Use::kRead) | bit(Use::kWritten));
  }
}

}  // namespace lorimer::facts

#include "learn/contracts/allocators.h"

namespace lorimer::contracts {
namespace {

using Base = facts::Shape;

/// By the last parameters, since the first may be the caller's own. `fewest` is the count of those of
/// malloc's like.
std::optional<Duty> duty_of(const Api& api, const facts::Type& callback, size_t fewest) {
  const std::vector<facts::Variable>& all = callback.parameters;
  const auto numbers =
      std::ranges::count_if(all, [&](const facts::Variable& one) { return api.shape(one.type).is_number(); });
  if (all.empty()) return std::nullopt;
  if (api.shape(callback.result()).is(Base::kVoid) && all.size() == fewest && api.is_memory(all.back().type))
    return Duty::kFree;
  if (!api.is_memory(callback.result()) || numbers != 1 || !api.shape(all.back().type).is_number())
    return std::nullopt;
  if (all.size() == fewest) return Duty::kAllocate;
  return all.size() == fewest + 1 && api.is_memory(all.end()[-2].type) ? std::optional(Duty::kReallocate)
                                                                       : std::nullopt;
}

}  // namespace

std::optional<Hypothesis> limited_allocator(const Api& api, const facts::Function& function,
                                            const Place& place) {
  if (api.facts.cxx || !place.shape.is(Base::kStructure, 1) || api.kind_of(function.result).empty())
    return std::nullopt;
  Places hooks = api.fields_of(place);
  std::erase_if(hooks, [&](const Place& field) { return api.is_memory(field.type); });
  size_t fewest = SIZE_MAX;
  for (const Place& hook : hooks) {
    if (hook.shape.base != Base::kFunction) return std::nullopt;
    fewest = std::min(fewest, hook.shape.signature->parameters.size());
  }
  Hypothesis allocator = {.shape = Shape::kStructure,
                          .source = Source::kDeclaration,
                          .evidence = "is an allocator, which keeps to a limit",
                          .kind = place.shape.name,
                          .sure = true};
  std::set<Duty> duties;
  for (const Place& hook : hooks) {
    const std::optional<Duty> duty = duty_of(api, *hook.shape.signature, fewest);
    if (!duty || !duties.insert(*duty).second) return std::nullopt;
    const Expression reply = duty == Duty::kFree ? Expression() : program::variable("$");
    allocator.parts.push_back({.shape = Shape::kCallback, .value = reply, .duty = *duty, .name = hook.name});
  }
  return duties.contains(Duty::kAllocate) && duties.contains(Duty::kFree) ? std::optional(allocator)
                                                                          : std::nullopt;
}

}  // namespace lorimer::contracts

#include "learn/facts/abbreviations.h"

namespace lorimer::facts {
namespace {

constexpr UseBits kAccess = bit(Use::kRead) | bit(Use::kWritten);

bool takes_size(const ValueGraph& graph, const Body& body) {
  return std::ranges::any_of(
      body.parameters, [&](SlotId id) { return (graph[id].uses[kSelf] & bit(Use::kAllocationSize)) != 0; });
}

/// Whether all that a function does is to allocate as much as it is asked for.
bool only_allocates(const ValueGraph& graph, const Body& body) {
  const auto allocates = [&](const CallSite& site) {
    return site.direct && site.targets.empty() && graph[site.result].origins.allocated;
  };
  const auto is_filled = [&](SlotId id) {
    return graph[id].origins.allocated && (graph[id].uses[kSelf] & kAccess) != 0;
  };
  return graph[body.result].origins.allocated && std::ranges::any_of(body.calls, allocates) &&
         takes_size(graph, body) && std::ranges::none_of(body.slots, is_filled);
}

/// By typedef, how much more speaks for memory than for an object.
std::map<std::string, int> weigh(const ValueGraph& graph, const Facts& api) {
  std::map<std::string, int> weights;
  const auto vote = [&](const Type& type, int weight) {
    if (!api.types.shape_of(type).is(Shape::kOpaque, 1)) return;
    const auto& typedefs = api.types.typedefs;
    for (auto alias = typedefs.find(type.base); alias != typedefs.end();
         alias = typedefs.find(alias->second.base)) {
      weights[alias->first] += weight;
      // That a kind of object is defined through an abbreviation says nothing against that.
      if (weight < 0) break;
    }
  };
  for (const auto& [key, body] : graph.bodies) {
    if (only_allocates(graph, body)) vote(body.type.result(), 2);
    // What the library makes without being told a size is an object.
    if (api.find(key) != nullptr && graph[body.result].origins.allocated && !takes_size(graph, body))
      vote(body.type.result(), -3);
    for (size_t i = 0; i < body.parameters.size(); ++i) {
      const Type& type = body.type.parameters[i].type;
      const auto [self, pointee, member] = graph[body.parameters[i]].uses;
      if ((self & kAccess) == 0) continue;
      if ((self & bit(Use::kIndexed)) != 0) {
        if (member == 0) vote(type, 2);
      } else if ((self & bit(Use::kStored)) == 0 && api.types.shape_of(type).base == Shape::kOpaque &&
                 api.find(key) != nullptr) {
        // One that is kept may be a client's context, which only the library's own callbacks look into.
        vote(type, -1);
      }
    }
  }
  return weights;
}

void expand(Type& type, const std::string& name, const Type& meaning) {
  for (Variable& parameter : type.parameters) expand(parameter.type, name, meaning);
  if (type.base != name) return;
  type.base = meaning.base;
  type.constant = meaning.constant || (type.constant && meaning.stars.empty());
  type.stars = meaning.stars + type.stars;
}

}  // namespace

void expand_abbreviations(const ValueGraph& graph, Facts& api) {
  for (const auto& [name, weight] : weigh(graph, api)) {
    if (weight <= 0) continue;
    const Type meaning = api.types.typedefs.extract(name).mapped();
    for (auto& [other, type] : api.types.typedefs) expand(type, name, meaning);
    for (auto& [key, fields] : api.types.structures) {
      for (Variable& field : fields) expand(field.type, name, meaning);
    }
    for (Variable& global : api.globals) expand(global.type, name, meaning);
    for (auto& [key, field] : api.field_uses) expand(field.type, name, meaning);
    for (Function& function : api.functions) {
      expand(function.result, name, meaning);
      for (Parameter& parameter : function.parameters) expand(parameter.type, name, meaning);
    }
  }
}

}  // namespace lorimer::facts

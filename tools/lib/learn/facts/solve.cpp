#include "learn/facts/solve.h"

#include "learn/facts/libc.h"
#include "learn/facts/origins.h"

namespace lorimer::facts {
namespace {

constexpr size_t kMostTargets = 64;
constexpr size_t kMostSlotsSearched = 1500;

// A field holds many objects in turn, so what ends or keeps one says nothing about another.
constexpr UseBits kThroughShared =
    ~(bit(Use::kFreed) | bit(Use::kStored) | bit(Use::kCopied) | bit(Use::kTested) | bit(Use::kFormat));

/// Calls `visit(argument, parameter)` for each value passed to one of the project's functions.
template <class Visit>
void for_each_passing(const ValueGraph& graph, Visit visit) {
  for (const auto& [key, body] : graph.bodies) {
    for (const CallSite& site : body.calls) {
      for (const std::string& target : site.targets) {
        const std::vector<SlotId>& parameters = graph.bodies.at(target).parameters;
        for (size_t i = 0; i < std::min(parameters.size(), site.arguments.size()); ++i) {
          visit(site.arguments[i], parameters[i]);
        }
      }
    }
  }
}

void spread_function_addresses(ValueGraph& graph) {
  std::vector<std::vector<SlotId>> passed_to(graph.size());
  for_each_passing(graph, [&](const Values& argument, SlotId parameter) {
    for (const Value& value : argument) {
      if (value.depth == kSelf) passed_to[value.slot].push_back(parameter);
    }
  });
  std::vector<SlotId> waiting;
  for (SlotId id = 0; id < graph.size(); ++id) {
    if (!graph[id].functions.empty()) waiting.push_back(id);
  }
  while (!waiting.empty()) {
    const SlotId id = waiting.back();
    waiting.pop_back();
    std::vector<SlotId> next = passed_to[id];
    for (const Value& flow : graph[id].flows) {
      if (flow.depth == kSelf) next.push_back(flow.slot);
    }
    for (const SlotId destination : next) {
      std::set<std::string>& functions = graph[destination].functions;
      const size_t before = functions.size();
      if (before >= kMostTargets || destination == id) continue;
      functions.insert(graph[id].functions.begin(), graph[id].functions.end());
      if (functions.size() > before) waiting.push_back(destination);
    }
  }
}

void resolve_calls(ValueGraph& graph) {
  for (auto& [key, body] : graph.bodies) {
    for (CallSite& site : body.calls) {
      if (site.direct && graph.bodies.contains(site.callee)) site.targets = {site.callee};
    }
  }
  spread_function_addresses(graph);
  for (auto& [key, body] : graph.bodies) {
    for (CallSite& site : body.calls) {
      Strings outside;
      for (const Value& pointer : site.pointer) {
        for (const std::string& function : graph[pointer.slot].functions) {
          if (graph.bodies.contains(function)) {
            graph.code[key].may_call.insert(function);
            add_once(site.targets, function);
          } else if (is_known_outside(function)) {
            add_once(outside, function);
          }
        }
      }
      for (const std::string& function : outside) {
        CallSite direct = site;
        direct.callee = function;
        direct.direct = true;
        apply_outside_call(direct, graph);
      }
      if (site.targets.empty() && outside.empty()) apply_outside_call(site, graph);
    }
  }
}

/// The uses, by depth, that a slot gains from those of a slot that it flows to.
std::array<UseBits, 3> uses_through(const Value& flow, const Slot& destination) {
  auto [self, pointee, member] = destination.uses;
  if (destination.shared) {
    self &= kThroughShared;
    pointee &= kThroughShared;
    member = 0;
  }
  switch (flow.depth) {
    case kSelf:
      return {self, pointee, member};
    case kPointee:
      return {0, self, pointee | member};
    case kMember:
      return {0, 0, self | pointee | member};
    case kAddress:
      return {pointee, 0, member};
    case kInterior:
      return {self & (bit(Use::kRead) | bit(Use::kWritten)), 0, pointee | member};
  }
  return {};
}

void spread_uses(ValueGraph& graph) {
  std::vector<Values> sources(graph.size());
  std::vector<SlotId> waiting;
  for (SlotId id = 0; id < graph.size(); ++id) {
    for (const Value& flow : graph[id].flows) sources[flow.slot].push_back({id, flow.depth});
    waiting.push_back(id);
  }
  while (!waiting.empty()) {
    const SlotId id = waiting.back();
    waiting.pop_back();
    for (const Value& source : sources[id]) {
      std::array<UseBits, 3>& uses = graph[source.slot].uses;
      const std::array<UseBits, 3> before = uses;
      const std::array<UseBits, 3> gained = uses_through(source, graph[id]);
      for (size_t depth = 0; depth < uses.size(); ++depth) uses.at(depth) |= gained.at(depth);
      if (uses != before) waiting.push_back(source.slot);
    }
  }
}

std::set<Use> as_set(UseBits bits) {
  std::set<Use> uses;
  for (size_t index = 0; index < value_names(Use{}).size(); ++index) {
    if ((bits & bit(static_cast<Use>(index))) != 0) uses.insert(static_cast<Use>(index));
  }
  return uses;
}

/// Gathers the constants that the value meets wherever it goes unchanged, the nearest first.
void collect_constants(const ValueGraph& graph, SlotId start, Parameter& parameter) {
  std::vector<SlotId> found = {start};
  std::set<SlotId> seen = {start};
  for (size_t next = 0; next < std::min(found.size(), kMostSlotsSearched); ++next) {
    const Slot& slot = graph[found[next]];
    for (const std::string& name : slot.equal_to) add_once(parameter.equal_to, name);
    for (const std::string& name : slot.masked_with) add_once(parameter.masked_with, name);
    parameter.bounds.insert(slot.bounds.begin(), slot.bounds.end());
    for (const Value& flow : slot.flows) {
      if (flow.depth == kSelf && flow.exact && seen.insert(flow.slot).second) found.push_back(flow.slot);
    }
  }
}

int count_examinations(const ValueGraph& graph, SlotId start) {
  // The depth says where, seen from that slot, the bytes are.
  std::vector<std::pair<SlotId, Depth>> found = {{start, kPointee}};
  std::set<std::pair<SlotId, Depth>> seen = {found[0]};
  int count = 0;
  for (size_t next = 0; next < std::min(found.size(), kMostSlotsSearched); ++next) {
    const auto [id, depth] = found[next];
    count += graph[id].comparisons.at(depth);
    for (const Value& flow : graph[id].flows) {
      const bool loads = flow.depth == kPointee && depth == kPointee;
      const std::pair<SlotId, Depth> step = {flow.slot, loads ? kSelf : depth};
      if ((loads || flow.depth == kSelf) && seen.insert(step).second) found.push_back(step);
    }
  }
  return count;
}

}  // namespace

void solve(ValueGraph& graph) {
  resolve_calls(graph);
  spread_origins(graph);
  std::vector<std::pair<Values, SlotId>> passings;
  for_each_passing(
      graph, [&](const Values& argument, SlotId parameter) { passings.emplace_back(argument, parameter); });
  for (const auto& [argument, parameter] : passings) graph.flow(argument, parameter);
  spread_uses(graph);
}

void summarize(const ValueGraph& graph, const Body& body, Function& function) {
  function.file = body.file;
  function.returns = graph[body.result].origins;
  function.final_return = body.final_return;
  function.assertions = body.assertions;
  for (const SlotId id : body.slots) {
    const Slot& slot = graph[id];
    const bool returned = std::ranges::any_of(
        slot.flows, [&](const Value& flow) { return flow.slot == body.result && flow.depth == kSelf; });
    function.result_stored |= returned && (slot.uses[kSelf] & bit(Use::kStored)) != 0;
  }
  for (size_t i = 0; i < std::min(body.parameters.size(), function.parameters.size()); ++i) {
    Parameter& parameter = function.parameters[i];
    if (parameter.name.empty()) parameter.name = body.type.parameters[i].name;
    summarize(graph, body.parameters[i], parameter);
  }
}

void summarize(const ValueGraph& graph, SlotId id, Parameter& parameter) {
  const Slot& slot = graph[id];
  parameter.uses = as_set(slot.uses[kSelf]);
  parameter.pointee_uses = as_set(slot.uses[kPointee]);
  parameter.member_uses = as_set(slot.uses[kMember]);
  if (slot.output >= 0) parameter.output = graph[slot.output].origins;
  if (parameter.is(Use::kIndexed)) parameter.examined = count_examinations(graph, id);
  collect_constants(graph, id, parameter);
}

}  // namespace lorimer::facts

#include "learn/facts/origins.h"

#include <utility>

namespace lorimer::facts {
namespace {

constexpr size_t kMostConstants = 16;
constexpr int kMostRounds = 6;

bool merge(Origins& into, const Origins& from) {
  const auto before =
      std::tuple(into.allocated, into.borrowed, into.computed, into.parameters.size(), into.constants.size());
  into.allocated |= from.allocated;
  into.borrowed |= from.borrowed;
  into.computed |= from.computed;
  into.parameters.insert(from.parameters.begin(), from.parameters.end());
  for (const std::string& constant : from.constants) {
    if (into.constants.size() < kMostConstants) add_once(into.constants, constant);
  }
  return before != std::tuple(into.allocated, into.borrowed, into.computed, into.parameters.size(),
                              into.constants.size());
}

/// The origins of an expression, given those of the slot that it starts from.
Origins seen_through(const Origins& slot, const Value& flow) {
  if (flow.depth != kSelf) {
    return {.allocated = slot.allocated && (flow.depth == kMember || flow.depth == kInterior) &&
                         slot.parameters.empty() && !slot.borrowed,
            .borrowed = slot.borrowed || !slot.parameters.empty(),
            .computed = true};
  }
  if (flow.exact) return slot;
  return {.allocated = slot.allocated,
          .borrowed = slot.borrowed,
          .computed = true,
          .parameters = slot.parameters};
}

class Spreader {
 public:
  explicit Spreader(ValueGraph& graph) : graph_(graph) {}

  void run() {
    for (SlotId id = 0; id < graph_.size(); ++id) {
      if (!graph_[id].shared) continue;
      for (const Value& flow : graph_[id].flows) graph_[flow.slot].origins.computed = true;
    }
    for (auto& [key, body] : graph_.bodies) order(body);
    bool changed = true;
    for (int round = 0; changed && round < kMostRounds; ++round) {
      changed = false;
      for (Body* body : callees_first_) changed |= spread(*body);
    }
  }

 private:
  void order(Body& body) {
    if (!ordered_.insert(&body).second) return;
    for (const CallSite& site : body.calls) {
      for (const std::string& target : site.targets) order(graph_.bodies.at(target));
    }
    callees_first_.push_back(&body);
  }

  bool take_summary(const CallSite& site, Origins summary, SlotId destination) {
    for (const size_t index : std::exchange(summary.parameters, {})) {
      if (index < site.arguments.size() && linked_.emplace(&site, index, destination).second) {
        graph_.flow(site.arguments[index], destination);
      }
    }
    return merge(graph_[destination].origins, summary);
  }

  bool take_call(const CallSite& site, const Body& callee) {
    bool changed = take_summary(site, graph_[callee.result].origins, site.result);
    for (size_t i = 0; i < std::min(site.arguments.size(), callee.parameters.size()); ++i) {
      const Origins& written = graph_[graph_[callee.parameters[i]].output].origins;
      for (const Value& argument : site.arguments[i]) {
        const Slot& slot = graph_[argument.slot];
        const SlotId destination = argument.depth == kAddress ? argument.slot
                                   : argument.depth == kSelf  ? slot.output
                                                              : -1;
        if (destination >= 0 && !slot.shared) changed |= take_summary(site, written, destination);
      }
    }
    return changed;
  }

  bool spread(const Body& body) {
    bool changed = false;
    for (const CallSite& site : body.calls) {
      for (const std::string& target : site.targets) changed |= take_call(site, graph_.bodies.at(target));
    }
    std::vector<SlotId> waiting = body.slots;
    while (!waiting.empty()) {
      const Slot& slot = graph_[waiting.back()];
      waiting.pop_back();
      for (const Value& flow : slot.flows) {
        if (graph_[flow.slot].shared || !merge(graph_[flow.slot].origins, seen_through(slot.origins, flow)))
          continue;
        waiting.push_back(flow.slot);
        changed = true;
      }
    }
    return changed;
  }

  ValueGraph& graph_;
  std::set<const Body*> ordered_;
  std::vector<Body*> callees_first_;
  std::set<std::tuple<const CallSite*, size_t, SlotId>> linked_;
};

}  // namespace

void spread_origins(ValueGraph& graph) {
  Spreader(graph).run();
}

}  // namespace lorimer::facts

#include "learn/graph/walk.h"

#include "learn/contracts/callbacks.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::graph {
namespace {

class Walk {
 public:
  Walk(const contracts::Api& api, const Labels& labels, const Graph& graph, const Label& isf)
      : api_(api), triplet_({.id = id_for(isf.name), .isf = isf.name}) {
    for (const Edge& edge : graph.edges) {
      const Label* label = labels.find(edge.function);
      if (label == nullptr) throw Error("the graph names {}, which has no label", edge.function);
      add_once(leaving_[edge.from], label);
      if (edge.from != edge.to && !label->releases) add_once(arriving_[edge.to], label);
    }
  }

  /// A function that the probe's program calls.
  void take_on(const Label& label) {
    if (label.name != triplet_.isf)
      add_once(label.is(Role::kPrf) && !label.is(Role::kIsf) ? triplet_.prf : triplet_.hpf, label.name);
    for (const Slot* made : label.products()) origins_.try_emplace(made->object, &label);
    for (const Slot* given : label.releases ? std::vector<const Slot*>() : label.inputs())
      add_once(objects_, given->object);
    take_products(label);
  }

  Triplet run() {
    for (size_t next = 0; next < objects_.size();) {
      const std::string object = objects_[next++];
      follow_fields(object);
      for (const Label* function : leaving_[object]) {
        const bool is_other_way =
            function->is(Role::kIsf) &&
            (function->name == triplet_.isf || !contracts::is_query(api_, api_.function(function->name)));
        if (!function->is(Role::kPrf) || is_other_way || contains(triplet_.prf, function->name) ||
            !suits(*function, object))
          continue;
        triplet_.prf.push_back(function->name);
        take_products(*function);
        // The document gets into the other objects of the call too, as into a writer.
        for (const Slot* given : function->inputs()) add_once(objects_, given->object);
      }
    }
    for (const std::string& object : std::set(objects_.begin(), objects_.end())) add_makers(object, 0);
    for (const Label* other : leaving_[kNullNode]) {
      if (other->is(Role::kHpf) && other->products().empty() && !other->releases)
        add_once(triplet_.hpf, other->name);
    }
    std::erase_if(triplet_.hpf, [&](const std::string& name) { return contains(triplet_.prf, name); });
    return triplet_;
  }

 private:
  static std::string releaser_of(const Label& maker, const std::string& object) {
    for (const Slot* made : maker.products()) {
      if (made->object == object) return made->releaser;
    }
    return "";
  }

  /// Whether it makes an object that sends output somewhere, with no document to read.
  bool writes(const Label& maker) const {
    return !maker.is(Role::kIsf) &&
           std::ranges::any_of(api_.function(maker.name).parameters, [&](const facts::Parameter& parameter) {
             const facts::Shape shape = api_.shape(parameter.type);
             return parameter.is(facts::Use::kStreamWritten) ||
                    (shape.signature != nullptr && contracts::counted_buffer(api_, *shape.signature));
           });
  }

  /// One type may serve several kinds of object, which their releasers or their direction tell apart. A
  /// function goes with the makers whose objects clients give it, and else with those that it is named after.
  bool suits(const Label& function, const std::string& object) {
    const auto origin = origins_.find(object);
    const std::string ours = origin == origins_.end() ? "" : releaser_of(*origin->second, object);
    if (ours.empty()) return true;
    std::array<int, 2> seen = {};
    std::array<int, 2> likeness = {};
    const contracts::Tally& makers = api_.usage.makers(function.name);
    for (const Label* maker : arriving_[object]) {
      const std::string releaser = releaser_of(*maker, object);
      if (releaser.empty() || maker == &function) continue;
      const bool alike = releaser == ours && (writes(*maker) == writes(*origin->second));
      seen.at(alike) += makers.contains(maker->name) ? 1 : 0;
      likeness.at(alike) = std::max(likeness.at(alike), contracts::likeness(maker->name, function.name));
    }
    return seen[1] > 0 || (seen[0] == 0 && likeness[1] >= likeness[0]);
  }

  void add_releasers(const Label& function) {
    std::vector<Slot> slots = function.parameters;
    slots.push_back(function.result);
    for (const Slot& slot : slots) {
      if (slot.ownership == "owned" && api_.find(slot.releaser) != nullptr)
        add_once(triplet_.hpf, slot.releaser);
    }
  }

  void take_products(const Label& function) {
    for (const Slot* product : function.products()) add_once(objects_, product->object);
    add_releasers(function);
  }

  /// A public field leads to the object that it points to.
  void follow_fields(const std::string& object) {
    for (const facts::Function* getter : api_.functions()) {
      const std::string kind = getter->name.starts_with(object + ".") ? api_.kind_of(getter->result) : "";
      if (!kind.empty()) add_once(objects_, api_.facts.types.display_name(kind));
    }
  }

  void add_makers(const std::string& object, int depth) {
    for (const Label* maker : arriving_[object]) {
      if (!maker->is(Role::kHpf) || maker->is(Role::kIsf) || contains(triplet_.hpf, maker->name) ||
          !suits(*maker, object))
        continue;
      triplet_.hpf.push_back(maker->name);
      add_releasers(*maker);
      for (const Slot* given : depth < 2 ? maker->inputs() : std::vector<const Slot*>())
        add_makers(given->object, depth + 1);
    }
  }

  const contracts::Api& api_;
  Triplet triplet_;
  std::map<std::string, std::vector<const Label*>> leaving_;
  std::map<std::string, std::vector<const Label*>> arriving_;
  /// Those that the document can get into, in the order of their arrival.
  Strings objects_;

  std::map<std::string, const Label*> origins_;
};

}  // namespace

Triplet triplet_of(const contracts::Api& api, const Labels& labels, const Graph& graph, const Label& isf,
                   const probe::Way* way) {
  Walk walk(api, labels, graph, isf);
  walk.take_on(isf);
  for (const auto& [name, contract] : way == nullptr ? contracts::Contracts() : way->contracts) {
    if (const Label* label = labels.find(name)) walk.take_on(*label);
  }
  return walk.run();
}

}  // namespace lorimer::graph

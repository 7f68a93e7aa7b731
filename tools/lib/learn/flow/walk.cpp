#include "learn/flow/walk.h"

#include <cmath>

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

// A harness must stay short enough to review. Further PRFs wait in reserve.
constexpr size_t kMostPrfsOfAnObject = 64;
constexpr size_t kMostPrfs = 110;
constexpr size_t kLargestReserve = 150;
constexpr size_t kMostConstructors = 14;
constexpr size_t kMostInverses = 4;
constexpr int kDeepestConstruction = 3;

bool fits(const std::string& function_kind, const std::string& object_kind) {
  return function_kind.empty() || object_kind.empty() || function_kind == object_kind;
}

/// A small setter that clients call may switch on more code than a large function holds.
double promise(const Api& api, const Label& function) {
  const bool sets = mentions(function.action(), "set enable option");
  const bool eases = sets && mentions(function.action(), "crc checksum limit limits max");
  return function.reach + (sets ? 60 : 15) * std::log1p(api.examples.popularity(function.name)) +
         (eases ? 200 : 0);
}

/// A family's prefix, such as "ABC2" of "ABC2_pack". Empty for a name of one piece.
std::string first_piece(const std::string& name) {
  return has_text(name, "_") ? name.substr(0, name.find('_')) : "";
}

}  // namespace

bool undoes(const Label& first, const Label& second) {
  static const std::map<std::string, std::string> opposites = {{"compress", "decompress uncompress"},
                                                               {"deflate", "inflate"},
                                                               {"encode", "decode"},
                                                               {"pack", "unpack"},
                                                               {"escape", "unescape"},
                                                               {"encrypt", "decrypt"}};
  return std::ranges::any_of(words_of(first.name), [&](const std::string& word) {
    return opposites.contains(word) && has_word(second.name, opposites.at(word));
  });
}

std::string neutral_input(const Api& api, const Label& label) {
  const Slot* path = label.first(Part::kPath);
  if (path == nullptr) return "";
  const size_t position = label.position(path);
  Strings known = api.examples.arguments(label.name, position);
  append(known, api.facts.find(label.name)->parameters.at(position).equal_to);
  const auto in_memory = std::ranges::find_if(
      known, [](const std::string& text) { return text.starts_with("\":") && text.ends_with(":\""); });
  return in_memory == known.end() ? "" : *in_memory;
}

class Walker::Walk {
 public:
  Walk(const Walker& walker, const Label& isf) : walker_(walker), isf_(isf) {}

  Triplet run() {
    triplet_ = {.id = lower(isf_.name), .isf = isf_.name};
    for (const Slot* given : isf_.inputs()) {
      if (!construct(given->object, isf_.kind, 0)) {
        triplet_.deferred =
            fmt::format("it needs a {}, and nothing but another way in creates one", given->object);
        return triplet_;
      }
    }
    take_products(isf_);
    for (const Slot* given : isf_.inputs()) {
      // Beside a product, the context that made it is only set up: its other uses have nothing of the input.
      if (!has(given->object) && !isf_.products().empty()) contexts_.push_back(given->object);
      arrive(given->object, isf_.kind);
    }
    for (size_t next = 0; next < objects_.size();) {
      const auto [object, kind] = objects_[next++];
      go_forward(object, kind);
    }
    add_inverses();
    // Other calls cannot do without what a helper makes.
    std::erase_if(triplet_.reserve, [&](const std::string& name) { return contains(triplet_.hpf, name); });
    Strings entries = triplet_.hpf;
    entries.push_back(isf_.name);
    for (const Label* prelude : walker_.preludes_) {
      if (!prelude->parameters.empty() || walker_.api_.examples.precedes(prelude->name, entries))
        triplet_.hpf.push_back(prelude->name);
    }
    return triplet_;
  }

 private:
  static const std::vector<const Label*>& at(const std::map<std::string, std::vector<const Label*>>& edges,
                                             const std::string& node) {
    static const std::vector<const Label*> none;
    const auto found = edges.find(node);
    return found == edges.end() ? none : found->second;
  }

  bool has(const std::string& object) const {
    return std::ranges::any_of(objects_, [&](const auto& entry) { return entry.first == object; });
  }

  void arrive(const std::string& object, const std::string& kind) {
    if (!has(object)) objects_.emplace_back(object, kind);
  }

  void add_releasers(const Label& function) {
    for (const Slot& slot : function.parameters) add_releaser(slot);
    add_releaser(function.result);
  }

  void add_releaser(const Slot& slot) {
    if (slot.ownership == Ownership::kOwned && walker_.usable_.contains(slot.releaser))
      add_once(triplet_.hpf, slot.releaser);
  }

  void take_products(const Label& function) {
    for (const Slot* product : function.products())
      arrive(product->object,
             function.inputs().empty() || &function == &isf_ || function.is(Role::kHpf) ? function.kind : "");
    add_releasers(function);
  }

  /// Adds the constructors of an object that do not take input, and what they need in turn.
  bool construct(const std::string& object, const std::string& kind, int depth) {
    if (const auto known = constructible_.find({object, kind}); known != constructible_.end())
      return known->second;
    constructible_[{object, kind}] = false;
    size_t count = 0;
    for (const Label* maker : at(walker_.arriving_, object)) {
      const bool takes_input = maker->is(Role::kIsf) && neutral_input(walker_.api_, *maker).empty();
      if (!maker->is(Role::kHpf) || maker->releases || takes_input || !fits(maker->kind, kind) ||
          count == kMostConstructors)
        continue;
      const bool supplied = std::ranges::all_of(maker->inputs(), [&](const Slot* given) {
        return given->object != object && (has(given->object) || (depth < kDeepestConstruction &&
                                                                  construct(given->object, "", depth + 1)));
      });
      if (!supplied) continue;
      add_once(triplet_.hpf, maker->name);
      add_releasers(*maker);
      ++count;
    }
    return constructible_[{object, kind}] = count > 0;
  }

  void go_forward(const std::string& object, const std::string& kind) {
    size_t count = 0;
    for (const Label* function : at(walker_.leaving_, object)) {
      if (triplet_.reserve.size() == kLargestReserve) return;
      if (!function->is(Role::kPrf) || function->is(Role::kIsf) || contains(triplet_.prf, function->name))
        continue;
      if (contains(contexts_, object) && (function->inputs().size() > 1 || !function->products().empty() ||
                                          !mentions(function->name, "set handler hook limit")))
        continue;
      if (alters_input(*function, object)) continue;
      const bool leads = function->subject() != nullptr && function->subject()->object == object;
      if (leads ? !fits(function->kind, kind) : !swallows(*function, object)) continue;
      const bool supplied = std::ranges::all_of(function->inputs(), [&](const Slot* given) {
        const bool own = leads ? given == function->subject() : given->object == object;
        return own || construct(given->object, given->object == object ? kind : "", 0) || has(given->object);
      });
      if (!supplied) continue;
      if (count >= kMostPrfsOfAnObject || triplet_.prf.size() - triplet_.reserve.size() >= kMostPrfs)
        triplet_.reserve.push_back(function->name);
      triplet_.prf.push_back(function->name);
      if (!leads) arrive(function->subject()->object, function->kind);
      take_products(*function);
      ++count;
    }
  }

  /// What was opened for reading cannot be written, nor be told that it was opened otherwise.
  bool alters_input(const Label& function, const std::string& object) const {
    const Slot* way_in = isf_.way_in();
    const bool opened = way_in != nullptr && way_in->part != Part::kBytes && way_in->part != Part::kText &&
                        has_word(isf_.name, "open") && !isf_.products().empty() &&
                        isf_.products()[0]->object == object;
    const bool elsewhere = std::ranges::any_of(function.parameters, [](const Slot& slot) {
      return contains(std::array{Part::kSink, Part::kCallback, Part::kLengthInOut}, slot.part);
    });
    const bool writes =
        has_word(function.action(), "write writing rewrite put flush checkpoint unlink create setup");
    const bool reopens = has_word(function.action(), "set") && has_word(function.action(), "mode fileno");
    return opened && !elsewhere && function.products().empty() && (writes || reopens);
  }

  /// A writer: it takes the object for good, into another.
  bool swallows(const Label& function, const std::string& object) const {
    return std::ranges::any_of(function.inputs(), [&](const Slot* given) {
      const facts::Type& type =
          walker_.api_.facts.find(function.name)->parameters[function.position(given)].type;
      return given->object == object && given->ownership == Ownership::kConsumed &&
             walker_.api_.shape(type).pointers > 0;
    });
  }

  void add_inverses() {
    if (isf_.first(Part::kOutput) == nullptr && isf_.handed_length() == nullptr && !isf_.stream) return;
    std::vector<const Label*> candidates;
    for (const Label* other : walker_.ways_in_) {
      if (undoes(isf_, *other) && (other->first(Part::kBytes) != nullptr || other->stream))
        candidates.push_back(other);
    }
    const auto closeness = [&](const Label* other) {
      return std::pair(first_piece(other->name) == first_piece(isf_.name),
                       other->stream.has_value() == isf_.stream.has_value());
    };
    std::ranges::stable_sort(candidates, std::greater(), closeness);
    for (const Label* other : candidates) {
      if (closeness(other) < closeness(candidates[0]) || triplet_.inverse.size() == kMostInverses) break;
      if (!std::ranges::all_of(other->inputs(),
                               [&](const Slot* given) { return construct(given->object, other->kind, 0); }))
        continue;
      triplet_.inverse.push_back(other->name);
      add_releasers(*other);
    }
  }

  const Walker& walker_;
  const Label& isf_;
  Triplet triplet_;
  /// Each with its kind, in the order of their arrival.
  std::vector<std::pair<std::string, std::string>> objects_;
  Strings contexts_;
  std::map<std::pair<std::string, std::string>, bool> constructible_;
};

Walker::Walker(const Api& api, const Labels& labels, const Graph& graph) : api_(api) {
  std::map<std::string, const Label*> by_name;
  for (const Label& label : labels.functions) {
    by_name[label.name] = &label;
    if (label.rejected.empty() && label.is(Role::kHpf) && label.sets_up_library())
      preludes_.push_back(&label);
  }
  std::vector<std::pair<const Edge*, const Label*>> edges;
  for (const Edge& edge : graph.edges) {
    const auto label = by_name.find(edge.function);
    if (label == by_name.end()) throw Error("the graph names {}, which has no label", edge.function);
    edges.emplace_back(&edge, label->second);
  }
  std::ranges::stable_sort(edges, std::greater(),
                           [&](const auto& entry) { return promise(api, *entry.second); });
  for (const auto& [edge, label] : edges) {
    if (usable_.emplace(label->name, label).second && label->is(Role::kIsf)) ways_in_.push_back(label);
    add_once(leaving_[edge->from], label);
    if (edge->from != edge->to) add_once(arriving_[edge->to], label);
  }
}

Triplet Walker::triplet_of(const Label& isf) const {
  return Walk(*this, isf).run();
}

}  // namespace lorimer::flow

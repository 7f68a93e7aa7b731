#include "learn/flow/ownership.h"

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

using facts::Function;
using facts::Parameter;
using facts::Use;

constexpr std::string_view kGiving =
    "new create dup duplicate copy clone parse load open print dump dumps to from generate alloc make build "
    "encode decode compile prepare read init";
constexpr std::string_view kLending = "get find add peek lookup next current first last set";

bool is_freed(const Parameter& parameter, const facts::Shape& shape) {
  if (shape.pointers == 0) return parameter.member_uses.contains(Use::kFreed);
  return (shape.pointers == 2 ? parameter.pointee_uses : parameter.uses).contains(Use::kFreed);
}

bool doc_says(const Function& function, std::initializer_list<std::string_view> phrases) {
  const std::string doc = lower(function.doc);
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return has_text(doc, phrase); });
}

/// The position of the object that a destructor ends.
std::optional<size_t> destroyed_position(const Api& api, const Function& function, const Label& label) {
  const bool closes = has_word(words_of(function.name).back(), "close free destroy");
  const bool trivial = std::ranges::all_of(label.parameters, [closes](const Slot& slot) {
    return contains(std::array{Part::kObject, Part::kNumberOut, Part::kNull}, slot.part) ||
           (closes && slot.part == Part::kSetting);
  });
  // Where references are counted, "put" and "drop" undo a "get".
  if (label.parameters.size() == 1 && label.parameters[0].part == Part::kObject &&
      has_word(words_of(function.name).back(), "put drop"))
    return 0;
  if (!trivial || label.result.makes_object() || !mentions(function.name, kReleasing)) return std::nullopt;
  for (size_t i = 0; i < label.parameters.size(); ++i) {
    if (label.parameters[i].part != Part::kObject) continue;
    const Parameter& parameter = function.parameters[i];
    const facts::Shape shape = api.shape(parameter.type);
    const bool alone = label.inputs().size() == 1;
    const bool in_place = api.objects.of(shape).sort == Sort::kState && alone &&
                          !mentions(function.name, "finish") &&
                          !(api.objects.of(shape).has_plain_initializer && has_word(function.name, "close"));
    if (is_freed(parameter, shape) || in_place ||
        (alone && mentions(function.name, "free destroy decref unref finalize")))
      return i;
  }
  return std::nullopt;
}

/// A getter points the caller's structure into its object. If it gives instead, the leak will show it.
bool fills_with_a_view(const Function& function, const Label& label) {
  return !label.inputs().empty() && mentions(function.name, "get find peek lookup") &&
         !mentions(function.name, kGiving);
}

class Settler {
 public:
  Settler(const Api& api, Labels& labels) : api_(api), labels_(labels.functions) {}

  void mark_destructor(size_t index) {
    const Function& function = api_.facts.functions[index];
    Label& label = labels_[index];
    if (const std::optional<size_t> position = destroyed_position(api_, function, label)) {
      add_destructor(label, label.parameters[*position]);
    } else if (function.parameters.size() == 1 && api_.shape(function.parameters[0].type).is_bytes() &&
               function.parameters[0].is(Use::kFreed) && mentions(function.name, kReleasing)) {
      label.releases = true;
      label.rejected.clear();
      label.parameters[0] = {
          .name = label.parameters[0].name, .part = Part::kSideBytes, .ownership = Ownership::kConsumed};
      label.evidence = {"releases memory that the library handed out"};
      if (!function.deprecated) deallocators_.push_back(&function);
    }
  }

  /// What is set up in the caller's memory is torn down by "clear", if by nothing else.
  void mark_clearer(size_t index) {
    const Function& function = api_.facts.functions[index];
    Label& label = labels_[index];
    if (label.releases || label.parameters.size() != 1 || label.parameters[0].part != Part::kObject ||
        words_of(function.name).back() != "clear" ||
        !function.parameters[0].member_uses.contains(Use::kFreed))
      return;
    const std::string& object = label.parameters[0].object;
    const bool set_up = std::ranges::any_of(labels_, [&](const Label& other) {
      const Slot* filled = other.first(Part::kObjectInit);
      return filled != nullptr && filled->object == object;
    });
    if (set_up && in_place_destructor(object) == nullptr) add_destructor(label, label.parameters[0]);
  }

  void settle(size_t index) {
    const Function& function = api_.facts.functions[index];
    Label& label = labels_[index];
    if (label.releases) return;
    for (size_t i = 0; i < label.parameters.size(); ++i) {
      Slot& slot = label.parameters[i];
      const Parameter& parameter = function.parameters[i];
      if (slot.part == Part::kObject) slot.ownership = of_argument(function, label, i);
      if (slot.part == Part::kObjectInit)
        slot.ownership = fills_with_a_view(function, label) ? Ownership::kBorrowed : Ownership::kOwned;
      if (slot.part == Part::kObjectOut || slot.part == Part::kBytesOut) {
        const bool made_here =
            slot.makes_object() &&
            (label.inputs().empty() ? label.way_in() != nullptr
                                    : destructors_.contains(slot.object) &&
                                          mentions(function.name, "prepare compile create new open"));
        const bool given = !api_.shape(parameter.type).constant &&
                           (made_here || is_given(function, parameter.output, false));
        slot.ownership = given ? Ownership::kOwned : Ownership::kBorrowed;
      }
      finish(function, label, slot);
    }
    if (label.result.part == Part::kUnknown) return;
    if (result_is_given(function, label)) label.result.ownership = Ownership::kOwned;
    finish(function, label, label.result);
  }

 private:
  void add_destructor(Label& label, Slot& slot) {
    slot.ownership = Ownership::kConsumed;
    label.releases = true;
    label.evidence.push_back(fmt::format("releases the {} `{}`", slot.object, slot.name));
    destructors_[slot.object].push_back(&label);
  }

  /// One that leaves the object's own memory alone.
  const Label* in_place_destructor(const std::string& object) const {
    const auto candidates = destructors_.find(object);
    if (candidates == destructors_.end()) return nullptr;
    const auto found =
        std::ranges::find_if(candidates->second, [&](const Label* one) { return !frees(*one); });
    return found == candidates->second.end() ? nullptr : *found;
  }

  /// A structure without a destructor may embed one that has its own.
  std::string member_releaser(const Parameter& parameter) const {
    const auto fields = api_.facts.types.structures.find(api_.shape(parameter.type).name);
    if (fields == api_.facts.types.structures.end()) return "";
    for (const facts::Variable& field : fields->second) {
      const facts::Shape shape = api_.shape(field.type);
      const Label* destructor = shape.is(facts::Shape::kStructure)
                                    ? in_place_destructor(api_.facts.types.display_name(shape.name))
                                    : nullptr;
      if (destructor != nullptr && destructor->parameters.size() == 1) return destructor->name;
    }
    return "";
  }

  Ownership of_argument(const Function& function, const Label& label, size_t i) const {
    const Parameter& parameter = function.parameters[i];
    const facts::Shape shape = api_.shape(parameter.type);
    const bool freed = is_freed(parameter, shape);
    if (shape.constant) return Ownership::kBorrowed;
    // A value that counts its references goes into whatever is made or changed with it.
    const bool filed = label.inputs()[0]->object != label.parameters[i].object ||
                       (label.result.object == label.parameters[i].object &&
                        has_word(function.name, "set add append insert merge delete remove with"));
    if (shape.pointers == 0)
      return (freed || filed || parameter.is(Use::kStored)) &&
                     destructors_.contains(label.parameters[i].object)
                 ? Ownership::kConsumed
                 : Ownership::kBorrowed;
    if (label.inputs()[0] == &label.parameters[i]) {
      const bool replaced = freed && function.returns.parameters.contains(static_cast<int>(i));
      return replaced && label.inputs().size() > 1 ? Ownership::kConsumed : Ownership::kBorrowed;
    }
    if (freed && has_word(function.name, "new take steal")) return Ownership::kConsumed;
    const bool kept = parameter.is(Use::kStored) || parameter.is(Use::kCopied);
    if (kept && doc_says(function, {"responsibility for", "takes ownership", "take ownership", "steals"}))
      return Ownership::kConsumed;
    if (!parameter.is(Use::kStored) ||
        !mentions(function.name, "add append insert set push replace put attach"))
      return Ownership::kBorrowed;
    if (counts_a_reference(function)) return Ownership::kBorrowed;
    return freed ? Ownership::kConsumed : Ownership::kConsumedOnSuccess;
  }

  bool counts_a_reference(const Function& function) const {
    return std::ranges::any_of(api_.facts.code.at(function.name).calls, [](const std::string& callee) {
      return has_word(callee, "incref retain ref");
    });
  }

  static bool is_given(const Function& function, const facts::Origins& origins, bool stored) {
    if (!origins.allocated) return false;
    if (mentions(function.name, "new create dup copy clone")) return true;
    if (mentions(function.name, kLending) || !mentions(function.name, kGiving))
      return !stored && !origins.borrowed;
    return true;
  }

  bool result_is_given(const Function& function, const Label& label) const {
    const facts::Shape shape = api_.shape(function.result);
    if (shape.constant) return false;
    if (shape.pointers == 0) return true;
    if (std::ranges::any_of(function.returns.parameters,
                            [&](int i) { return label.parameters.at(i).part == Part::kOutput; }))
      return false;
    if (label.result.makes_object() && mentions(function.name, "detach steal take pop incref retain"))
      return true;
    const bool counts_up = function.parameters.size() == 1 && function.returns.parameters.contains(0) &&
                           function.parameters[0].is(Use::kWritten) &&
                           has_word(words_of(function.name).back(), "get ref");
    if (counts_up) return true;
    const bool replaces = !label.inputs().empty() && label.inputs()[0]->ownership == Ownership::kConsumed;
    if (label.inputs().empty() && label.result.makes_object())
      return function.returns.allocated ||
             (destructors_.contains(label.result.object) &&
              (label.way_in() != nullptr || has_word(function.name, "new create alloc open")));
    const bool kept_by_argument = function.result_stored && !label.inputs().empty();
    if (kept_by_argument && mentions(function.name, "read")) return false;
    return replaces || is_given(function, function.returns, kept_by_argument);
  }

  void finish(const Function& function, Label& label, Slot& slot) const {
    const bool product = slot.makes_object() || slot.part == Part::kBytesOut;
    if (!product && slot.ownership == Ownership::kBorrowed) return;
    if (product) slot.releaser = releaser(function, label, slot);
    if (product && slot.releaser.empty()) slot.ownership = Ownership::kBorrowed;
    const std::string what = slot.name.empty() ? "its result" : "`" + slot.name + "`";
    if (slot.ownership == Ownership::kOwned) {
      label.evidence.push_back(fmt::format("{} is the caller's to release, with {}", what, slot.releaser));
    } else if (!product) {
      label.evidence.push_back(fmt::format("{} is kept or freed, so the caller gives it up", what));
    }
  }

  bool frees(const Label& destructor) const {
    return std::ranges::any_of(api_.facts.find(destructor.name)->parameters, [&](const Parameter& parameter) {
      return api_.shape(parameter.type).is_object() && is_freed(parameter, api_.shape(parameter.type));
    });
  }

  std::string releaser(const Function& function, const Label& label, const Slot& slot) const {
    const auto candidates = destructors_.find(slot.object);
    if (candidates != destructors_.end()) {
      const auto merit = [&](const Label* destructor) {
        return std::tuple(
            destructor->rejected.empty() || destructor->parameters.size() == 1,
            destructor->kind == label.kind, frees(*destructor) != (slot.part == Part::kObjectInit),
            mentions(destructor->name, "decref unref put"), !api_.facts.find(destructor->name)->deprecated,
            likeness(destructor->name, label.name), mentions(destructor->name, "free destroy delete discard"),
            api_.examples.popularity(destructor->name), -static_cast<int>(destructor->name.size()));
      };
      return (*std::ranges::max_element(candidates->second, {}, merit))->name;
    }
    if (slot.part == Part::kObjectInit) return member_releaser(function.parameters[label.position(&slot)]);
    const bool by_value = &slot == &label.result && api_.shape(function.result).pointers == 0;
    return by_value ? "" : deallocator(function, slot);
  }

  std::string deallocator(const Function& producer, const Slot& slot) const {
    if (deallocators_.empty()) return "free";
    const auto merit = [&](const Function* candidate) {
      const bool walks_fields = !candidate->parameters[0].member_uses.empty();
      return std::tuple(has_text(producer.doc, candidate->name), walks_fields == slot.makes_object(),
                        likeness(candidate->name, producer.name), -static_cast<int>(candidate->name.size()));
    };
    return (*std::ranges::max_element(deallocators_, {}, merit))->name;
  }

  const Api& api_;
  std::vector<Label>& labels_;
  std::map<std::string, std::vector<const Label*>> destructors_;
  std::vector<const Function*> deallocators_;
};

void apply_hints(const project::Hints& hints, Label& label) {
  const auto apply = [&](const std::string& key, Slot& slot) {
    const auto hint = hints.ownership.find(key);
    if (hint == hints.ownership.end()) return;
    slot.ownership = value_named<Ownership>(hint->second);
    label.evidence.push_back(fmt::format("the recipe says that {} is {}", key, hint->second));
  };
  apply(label.name, label.result);
  for (Slot& slot : label.parameters) apply(label.name + "." + slot.name, slot);
}

}  // namespace

void settle_ownership(const Api& api, const project::Hints& hints, Labels& labels) {
  Settler settler(api, labels);
  for (size_t i = 0; i < labels.functions.size(); ++i) settler.mark_destructor(i);
  for (size_t i = 0; i < labels.functions.size(); ++i) settler.mark_clearer(i);
  for (size_t i = 0; i < labels.functions.size(); ++i) {
    settler.settle(i);
    apply_hints(hints, labels.functions[i]);
  }
}

}  // namespace lorimer::flow

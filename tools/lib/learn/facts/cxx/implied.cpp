#include "learn/facts/cxx/implied.h"

#include "base/cxx_names.h"
#include "learn/facts/cxx/passing.h"

namespace lorimer::facts::cxx {
namespace {

/// It accepts all that it is given. None if it would have to make something up.
std::optional<std::string> override_of(const Callable& method) {
  Strings list;
  for (const CxxParameter& parameter : method.parameters) {
    if (parameter.type.kind == CxxType::kOther) return std::nullopt;
    list.push_back(parameter.type.declare());
  }
  const std::string result = method.result.spelt();
  if (method.result.kind == CxxType::kOther || method.result.reference != CxxType::kNone) return std::nullopt;
  return fmt::format("{} {}({}){}{} override {{{}}}", result, method.callee, join(list, ", "),
                     method.constant ? " const" : "", method.never_throws ? " noexcept" : "",
                     result == "void"   ? ""
                     : result == "bool" ? " return true; "
                                        : " return {}; ");
}

class Implier {
 public:
  explicit Implier(Model& model) : model_(model), facts_(model.facts) {
    for (const auto& [name, known] : model.classes) names_[structure_for(name)] = name;
  }

  void run() {
    std::set<std::string> taken;
    for (const Function& function : facts_.functions) {
      note(function.result);
      for (const Parameter& parameter : function.parameters) {
        note(parameter.type);
        if (!function.native->has_object() || &parameter != function.parameters.data())
          taken.insert(parameter.type.base);
      }
    }
    for (const auto& [name, known] : model_.classes) {
      const auto is_wanted = [&](const std::string& base) { return taken.contains(structure_for(base)); };
      if (known.ours && std::ranges::any_of(model_.ancestry(name), is_wanted)) add_once(waiting_, name);
    }
    for (size_t next = 0; next < waiting_.size();) {
      const std::string name = waiting_[next++];
      const CxxClass& known = model_.classes.at(name);
      facts_.cxx->classes[structure_for(name)].name = name;
      if (!known.pure.empty() && taken.contains(structure_for(name))) derive_from(name, known);
      if (known.traits) add_life(name, *known.traits);
      if (is_object({CxxType::kClass, name}, model_) || !known.bases.empty()) add_ways_on(name, known);
    }
  }

 private:
  void note(const Type& type) {
    if (names_.contains(type.base)) add_once(waiting_, names_.at(type.base));
  }

  Function& add(const std::string& name, Native native, Type result) {
    note(result);
    facts_.code[name];
    return facts_.functions.emplace_back(Function{
        .name = name, .result = std::move(result), .form = Form::kNative, .native = std::move(native)});
  }

  void derive_from(const std::string& base, const CxxClass& known) {
    std::string name = "Fuzz";
    for (const std::string& word : split(member_name(base), "_"))
      name += static_cast<char>(std::toupper(word[0])) + word.substr(1);
    Strings definition = {fmt::format("struct {} : {} {{", name, base)};
    for (const auto& [signature, method] : known.pure) {
      const std::optional<std::string> line = override_of(method);
      if (!line) return;
      definition.push_back(*line);
    }
    definition.emplace_back("};");
    if (!model_.classes.try_emplace(name, CxxClass{true, {base}, {}, {}, Traits{true, true}}).second) return;
    facts_.cxx->classes[structure_for(name)].definition = definition;
    waiting_.push_back(name);
  }

  void add_life(const std::string& name, const Traits& traits) {
    if (!traits.destructible) return;
    const std::string own = name + "::" + member_name(name);
    const bool has_default = std::ranges::any_of(model_.callables, [&](const Callable& one) {
      return one.way == Way::kConstructor && one.owner == name &&
             std::ranges::all_of(one.parameters, &CxxParameter::optional);
    });
    if (traits.constructible && !has_default)
      add(own + "()", {.way = Way::kConstructor, .callee = name, .yield = Yield::kObject}, pointer_to(name));
    Function& destructor =
        add(name + "::~" + member_name(name), {.way = Way::kDestructor, .yield = Yield::kNothing}, {"void"});
    add_object(name, true, destructor);
    destructor.parameters[0].uses = {Use::kFreed};
  }

  /// It changes nothing, so that it is never a step of the main path for its own sake.
  Function& add_way_on(const std::string& owner, const std::string& name, Native native, Type result) {
    Function& function = add(name, std::move(native), std::move(result));
    add_object(owner, false, function);
    function.parameters[0].uses = {Use::kRead};
    return function;
  }

  void add_ways_on(const std::string& name, const CxxClass& known) {
    for (const std::string& base : known.bases) {
      if (is_object({CxxType::kClass, base}, model_))
        add_way_on(name, fmt::format("{} as {}", name, base), {.way = Way::kBase, .yield = Yield::kReference},
                   pointer_to(base));
    }
    if (!known.traits) return;
    const CxxType& item = known.traits->item;
    const auto is_inherited = [&](const std::string& base) {
      const std::optional<Traits>& traits = model_.classes.at(base).traits;
      return traits && traits->item.name == item.name && is_object({CxxType::kClass, base}, model_);
    };
    if (is_object(item, model_) && item.pointers == 0 && std::ranges::none_of(known.bases, is_inherited)) {
      Function& each =
          add_way_on(name, "each item of " + name, {.way = Way::kItem, .yield = Yield::kReference},
                     pointer_to(item.name, item.constant));
      each.native->arguments.push_back({Pass::kValue, "size_t"});
      each.parameters.push_back({"index", {"size_t"}});
    }
    for (const CxxParameter& field : known.fields.empty() ? known.traits->halves : known.fields)
      add_field(name, field);
  }

  /// Any value of a flag or an enum is legal, which is not so for a number.
  void add_field(const std::string& owner, const CxxParameter& field) {
    const std::string name = owner + "::" + field.name;
    // A method named `first` or `second` passes for the half of a pair.
    if (std::ranges::count(facts_.functions, name, &Function::name) > 0) return;
    const CxxType& type = field.type;
    if (is_object(type, model_) && type.pointers < 2) {
      add_way_on(owner, name,
                 {.way = Way::kField,
                  .callee = field.name,
                  .yield = type.pointers == 0 ? Yield::kReference : Yield::kValue},
                 pointer_to(type.name, type.constant));
    } else if (const auto passing = passing_of(field, model_, false);
               passing && !type.constant && type.pointers == 0 &&
               (type.name == "bool" || type.kind == CxxType::kEnum)) {
      Function& setter =
          add(name, {.way = Way::kAssignment, .callee = field.name, .yield = Yield::kNothing}, {"void"});
      add_object(owner, false, setter);
      setter.native->arguments.push_back(passing->argument);
      append(setter.parameters, passing->parameters);
    }
  }

  Model& model_;
  Facts& facts_;
  /// By the key of its structure, each class.
  std::map<std::string, std::string> names_;
  Strings waiting_;
};

}  // namespace

void add_object(const std::string& owner, bool constant, Function& function) {
  function.native->arguments.push_back({Pass::kReferent, (constant ? "const " : "") + owner});
  function.parameters.push_back(
      {.name = "self",
       .type = pointer_to(owner, constant),
       .uses = constant ? std::set{Use::kRead} : std::set{Use::kRead, Use::kWritten},
       .nonnull = true});
}

void add_implied_functions(Model& model) {
  Implier(model).run();
}

}  // namespace lorimer::facts::cxx

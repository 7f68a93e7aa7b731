#include "learn/facts/cxx/passing.h"

#include <cstring>

namespace lorimer::facts::cxx {
namespace {

constexpr int kDeepestContainer = 5;

const Traits& traits_of(const CxxType& type, const Model& model) {
  static const Traits none;
  const auto known = model.classes.find(type.name);
  return known == model.classes.end() || !known->second.traits ? none : *known->second.traits;
}

bool is_ours(const CxxType& type, const Model& model) {
  return type.kind == CxxType::kClass && model.classes.at(type.name).ours;
}

/// The way in which bytes become such an object.
std::optional<Pass> as_bytes(const CxxType& type, const Model& model) {
  if (type.name == "std::string") return Pass::kString;
  if (type.name == "std::istream" || type.name == "std::basic_istringstream<char>" ||
      type.name == "std::basic_stringstream<char>")
    return Pass::kStream;
  if (type.family == "std::vector" && type.arguments[0].is_byte() &&
      type.arguments[0].kind == CxxType::kNumber)
    return Pass::kVector;
  return traits_of(type, model).viewed.empty() ? std::nullopt : std::optional(Pass::kView);
}

/// The same for a class that is only ever given: a path, a format, a vector of words.
std::optional<Pass> made_of_bytes(const CxxType& type, const Model& model) {
  if (type.family == "std::vector" && type.arguments[0].pointers == 0 &&
      contains(Strings{"unsigned short", "unsigned int"}, type.arguments[0].name))
    return Pass::kVector;
  const auto is_its_method = [&](const Callable& one) {
    return one.way == Way::kMethod && one.owner == type.name;
  };
  if (traits_of(type, model).textual && type.pointers == 0 &&
      std::ranges::none_of(model.callables, is_its_method))
    return Pass::kString;
  return std::nullopt;
}

/// A tree of another library's holds itself, so the search has a limit.
bool holds_ours(const CxxType& type, const Model& model, int depth) {
  const Traits& traits = traits_of(type, model);
  if (depth == 0 || type.kind != CxxType::kClass || as_bytes(type, model) || traits.iterator) return false;
  const auto holds = [&](const CxxParameter& half) { return holds_ours(half.type, model, depth - 1); };
  return is_ours(type, model) || holds_ours(traits.item, model, depth - 1) ||
         std::ranges::any_of(traits.halves, holds);
}

/// What C has too: numbers, enums, streams, and pointers to those or to objects.
std::optional<Type> plain_type(const CxxType& type, const Model& model) {
  const std::string stars(type.pointers, '*');
  const bool constant = type.constant && type.pointers > 0;
  if (type.kind == CxxType::kVoid || type.kind == CxxType::kNumber) return Type{type.name, constant, stars};
  if (type.kind == CxxType::kEnum)
    return Type{"enum " + structure_for(type.name).substr(std::strlen("struct ")), constant, stars};
  if (type.name == "_IO_FILE" && type.pointers == 1) return Type{"FILE", false, stars};
  if (type.kind == CxxType::kClass && type.pointers > 0)
    return Type{structure_for(type.name), constant, stars};
  if (type.kind != CxxType::kFunction || type.pointers != 1) return std::nullopt;
  Type function;
  for (const CxxType& part : type.arguments) {
    const std::optional<Type> plain = plain_type(part, model);
    if (!plain || part.reference != CxxType::kNone || part.kind >= CxxType::kClass) return std::nullopt;
    if (function.function) function.parameters.push_back({"", *plain});
    if (!function.function) (function = *plain).function = true;
  }
  return function;
}

/// It goes on, and looks at nothing.
std::optional<std::string> lambda_for(const CxxType& signature) {
  const CxxType& result = signature.arguments[0];
  Strings list;
  for (size_t i = 1; i < signature.arguments.size(); ++i) {
    if (signature.arguments[i].kind == CxxType::kOther) return std::nullopt;
    list.push_back(signature.arguments[i].declare());
  }
  if (result.kind == CxxType::kOther || result.reference != CxxType::kNone) return std::nullopt;
  const std::string head = fmt::format("[]({})", join(list, ", "));
  if (result.spelt() == "void") return head + " {}";
  return result.spelt() == "bool" ? head + " { return true; }"
                                  : fmt::format("{} -> {} {{ return {{}}; }}", head, result.spelt());
}

Passing with_bytes(Argument argument, const std::string& name) {
  return {std::move(argument),
          {{.name = name, .type = {"char", true, "*"}, .uses = {Use::kRead, Use::kIndexed}, .nonnull = true},
           {.name = name + "_size", .type = {"long"}, .uses = {Use::kOffset}}}};
}

std::optional<Passing> passing_of_class(const CxxParameter& parameter, const Model& model) {
  const CxxType& type = parameter.type;
  const bool is_filled = !type.constant && (type.pointers > 0 || type.reference == CxxType::kLeft);
  Argument argument = {
      .type = type.name, .addressed = type.pointers > 0, .moved = type.reference == CxxType::kRight};
  std::optional<Pass> bytes = as_bytes(type, model);
  if (!bytes && !is_filled) bytes = made_of_bytes(type, model);
  if (bytes && (!is_filled || bytes == Pass::kStream)) {
    argument.pass = *bytes;
    return with_bytes(argument, parameter.name);
  }
  if (type.family == "std::function" && type.arguments[0].kind == CxxType::kFunction) {
    const std::optional<std::string> lambda = lambda_for(type.arguments[0]);
    return lambda && !is_filled ? std::optional(Passing{{Pass::kLambda, *lambda}}) : std::nullopt;
  }
  const bool is_sink = type.name == "std::ostream";
  if (is_filled && (is_sink || bytes || (!is_object(type, model) && traits_of(type, model).constructible))) {
    argument.pass = is_sink ? Pass::kSink : Pass::kScratch;
    return Passing{argument};
  }
  if ((type.family == "std::unique_ptr" || type.family == "std::shared_ptr") &&
      is_ours(type.arguments[0], model))
    return Passing{{Pass::kOwner, type.name}, {{parameter.name, pointer_to(type.arguments[0].name)}}};
  if (type.pointers > 0) return std::nullopt;
  if (argument.moved || (!is_object(type, model) && !traits_of(type, model).constructible))
    return std::nullopt;
  return Passing{{Pass::kReferent, (is_filled ? "" : "const ") + type.name},
                 {{.name = parameter.name, .type = pointer_to(type.name, !is_filled), .nonnull = true}}};
}

}  // namespace

Type pointer_to(const std::string& name, bool constant) {
  return {structure_for(name), constant, "*"};
}

bool is_object(const CxxType& type, const Model& model) {
  return holds_ours(type, model, kDeepestContainer);
}

std::set<Use> uses_by_type(const Type& type, const Types& types) {
  const Shape shape = types.shape_of(type);
  if (shape.pointers == 0 || shape.base == Shape::kFunction || shape.base == Shape::kFile) return {};
  if (shape.pointers > 1)
    return shape.constant && shape.is_object() ? std::set{Use::kRead} : std::set{Use::kWritten};
  if (shape.constant) return shape.is_bytes() ? std::set{Use::kRead, Use::kIndexed} : std::set{Use::kRead};
  if (shape.base == Shape::kVoid) return {};
  if (shape.is_bytes()) return {Use::kWritten, Use::kIndexed};
  // A size may tell the room that there is, and any other number is only a result.
  return shape.is_object() || type.base == "size_t" ? std::set{Use::kRead, Use::kWritten}
                                                    : std::set{Use::kWritten};
}

std::optional<Passing> passing_of(const CxxParameter& parameter, const Model& model, bool is_instance) {
  CxxType type = parameter.type;
  if (type.kind == CxxType::kClass && traits_of(type, model).iterator) {
    if (!is_instance || type.arguments.empty() || type.arguments[0].pointers != 1) return std::nullopt;
    type = type.arguments[0];
    type.constant = true;
  }
  // Which pointer a client happened to have says nothing of what the template does with it.
  type.constant |= is_instance && type.pointers == 1 && type.name == "char";
  std::optional<Passing> passing =
      type.kind == CxxType::kClass && type.pointers < 2 && type.name != "_IO_FILE"
          ? passing_of_class({parameter.name, type}, model)
          : std::nullopt;
  const bool is_filled = type.reference == CxxType::kLeft && !(type.constant && type.pointers == 0);
  // An iterator that the call moves on.
  if (is_filled && is_instance && type.pointers > 0) return std::nullopt;
  CxxType given = type;
  const bool gets_object = is_filled && type.pointers == 1 && is_object(type, model);
  given.pointers += gets_object || (is_filled && type.kind != CxxType::kClass) ? 1 : 0;
  if (const std::optional<Type> plain = plain_type(given, model); plain && !passing) {
    type.constant &= type.pointers > 0;
    if (is_filled && type.kind == CxxType::kClass && !gets_object) return std::nullopt;
    passing = {
        {.pass = is_filled ? Pass::kReferent : Pass::kValue, .type = type.spelt(), .usual = parameter.usual},
        {{.name = parameter.name, .type = *plain, .nonnull = is_filled}}};
  }
  if (passing && passing->parameters.size() == 1)
    passing->parameters[0].uses =
        gets_object ? std::set{Use::kWritten} : uses_by_type(passing->parameters[0].type, model.facts.types);
  return passing;
}

std::optional<std::pair<Yield, Type>> yield_of(const CxxType& result, const Model& model) {
  const Type nothing = {"void"};
  if (result.kind != CxxType::kClass || result.pointers > 0) {
    const std::optional<Type> plain = plain_type(result, model);
    const bool is_foreign = result.kind == CxxType::kClass && !is_object(result, model);
    return plain && !plain->function && !is_foreign && result.spelt() != "void"
               ? std::pair(Yield::kValue, *plain)
               : std::pair(Yield::kNothing, nothing);
  }
  const Traits& traits = traits_of(result, model);
  const bool is_lent = result.reference != CxxType::kNone;
  if (traits.iterator) return std::nullopt;
  if (const auto bytes = as_bytes(result, model); bytes && bytes != Pass::kStream)
    return std::pair(Yield::kText, nothing);
  static const std::map<std::string, Yield> wrappers = {{"std::optional", Yield::kOptional},
                                                        {"std::unique_ptr", Yield::kUnique},
                                                        {"std::shared_ptr", Yield::kShared}};
  if (const auto wrapper = wrappers.find(result.family); wrapper != wrappers.end()) {
    const CxxType& held = result.arguments[0];
    if (!is_object(held, model) || held.pointers > 0 || is_lent)
      return std::pair(Yield::kTruth, Type{"bool"});
    return std::pair(wrapper->second, pointer_to(held.name, held.constant));
  }
  if (!is_object(result, model) || (!is_lent && !traits.destructible))
    return std::pair(Yield::kNothing, nothing);
  return std::pair(is_lent           ? Yield::kReference
                   : traits.testable ? Yield::kTested
                                     : Yield::kObject,
                   pointer_to(result.name, is_lent && result.constant));
}

}  // namespace lorimer::facts::cxx

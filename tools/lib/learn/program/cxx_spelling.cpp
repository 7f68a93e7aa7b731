#include "learn/program/cxx_spelling.h"

#include <span>

#include "learn/program/helpers.h"
#include "learn/program/native.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using facts::Pass;
using facts::Type;
using facts::Way;
using facts::Yield;

bool is_bool(const Type& type) {
  return type.base == "bool" && type.stars.empty();
}

/// In C++ these give `char *`.
bool is_block(const Expression& expression) {
  const Helper* helper = expression.form == Form::kCall ? find_helper(expression.name) : nullptr;
  return helper != nullptr && helper->type.stars == "*" &&
         (helper->type.base == "void" || helper->type.base == "char");
}

bool is_second_text(const Expression& expression) {
  return expression.form == Form::kCall && expression.name == "fuzz_text" &&
         expression.operands[0].name == "fuzz_second";
}

}  // namespace

const facts::Native* native_of(const Expression& expression, const Typing& typing) {
  const Signature* callee = expression.form == Form::kCall ? typing.signature(expression.name) : nullptr;
  return callee != nullptr && callee->function != nullptr && callee->function->native
             ? &*callee->function->native
             : nullptr;
}

std::string CxxSpelling::class_of(const Type& pointer) const {
  return in_cxx(pointer, typing_.facts()).base;
}

std::string CxxSpelling::declared(const Type& type, const std::string& name) const {
  return declaration(in_cxx(type, typing_.facts()), name);
}

std::string CxxSpelling::zeros(const Type& type) const {
  const Storage storage = typing_.storage(type);
  return storage.is_address()                      ? "nullptr"
         : is_bool(type)                           ? "false"
         : storage.is_aggregate() || is_enum(type) ? "{}"
                                                   : "0";
}

std::string CxxSpelling::object(const Expression& pointer) const {
  if (pointer.form == Form::kAddress) return plain(pointer.operands[0]);
  const auto held = pointer.form == Form::kVariable ? holds_.find(pointer.name) : holds_.end();
  if (held == holds_.end()) return "*" + spell(pointer).within(kPrefix);
  return held->second == Hold::kObject ? pointer.name : "*" + pointer.name;
}

std::string CxxSpelling::discarded(const Expression& expression) const {
  const facts::Native* native = native_of(expression, typing_);
  if (native == nullptr || native->way == Way::kDestructor) return Spelling::discarded(expression);
  if (native->callee.ends_with("operator==") || native->callee.ends_with("operator<"))
    return fmt::format("static_cast<void>({})", invoked(expression));
  const bool is_view = native->yield == Yield::kText && !native->throws;
  return is_view ? fmt::format("fuzz_look_at({})", invoked(expression)) : invoked(expression);
}

std::string CxxSpelling::bytes_argument(const facts::Argument& argument, const Expression& data,
                                        const Expression& size, bool is_overloaded) const {
  if (data.form == Form::kCall && (data.name == "fuzz_copy" || data.name == "fuzz_text"))
    return made_argument(argument, plain(data.operands[0]));
  const std::string text = as(data, {"char", true, "*"});
  if (size.form != Form::kNumber || size.number >= 0)
    return made_argument(argument, fmt::format("fuzz_front(fuzz_bytes({}), {})", text, plain(size)));
  if (argument.type != "std::string" || argument.addressed)
    return made_argument(argument, fmt::format("fuzz_bytes({})", text));
  return is_overloaded ? fmt::format("std::string({})", text) : text;
}

Strings CxxSpelling::arguments_of(const Expression& call) const {
  const Signature& callee = *typing_.signature(call.name);
  const facts::Native& native = *callee.function->native;
  if (!native.only_leads_on() && !callee.function->header.empty()) add_once(calls_, call.name);
  Strings texts;
  size_t needed = 0;
  size_t index = 0;
  for (const facts::Argument& argument : native.arguments) {
    const Expression* given = argument.width() == 0 ? nullptr : &call.operands.at(index);
    if (argument.pass == Pass::kValue) {
      texts.push_back(native.overloaded ? exact(*given, callee.parameters[index])
                                        : as(*given, callee.parameters[index]));
    } else if (argument.pass == Pass::kReferent) {
      texts.push_back(object(*given));
    } else if (argument.pass == Pass::kOwner) {
      texts.push_back(fmt::format("{}{{{}}}", argument.type, plain(*given)));
    } else {
      texts.push_back(given == nullptr ? made_argument(argument)
                                       : bytes_argument(argument, given[0], given[1], native.overloaded));
    }
    const bool is_usual =
        argument.pass == Pass::kValue && !argument.usual.empty() && given->form == Form::kNumber &&
        typing_.facts().value_of(argument.usual == "NULL" ? "0" : argument.usual) == given->number;
    if (!is_usual) needed = texts.size();
    index += argument.width();
  }
  texts.resize(needed);
  return texts;
}

std::string CxxSpelling::invoked(const Expression& call) const {
  return invocation(*native_of(call, typing_), arguments_of(call));
}

Spelling::Piece CxxSpelling::spell_call(const Expression& call) const {
  const Signature& callee = *scope_.signature(call.name);
  const facts::Native* native = native_of(call, typing_);
  if (native == nullptr) {
    Strings arguments;
    for (const Expression& operand : call.operands) {
      const Type& wanted = callee.parameters.at(arguments.size());
      const bool is_object = find_helper(call.name) == nullptr && wanted.base.starts_with("struct ");
      arguments.push_back(is_object ? object(operand) : as(operand, wanted));
    }
    return {fmt::format("{}({})", call.name, join(arguments, ", "))};
  }
  if (native->way == Way::kDestructor) return {"delete " + plain(call.operands[0]), kPrefix};
  const std::string text = invoked(call);
  const std::string made = class_of(callee.result);
  switch (native->yield) {
    case Yield::kValue:
      return {text, has_text(native->callee, "operator") && !native->callee.ends_with(']') ? kComparison
                                                                                           : kPostfix};
    case Yield::kNothing:
    case Yield::kText:
      return {native->throws ? fmt::format("({}, true)", text) : text};
    case Yield::kTruth:
      return {fmt::format("static_cast<bool>({})", text)};
    case Yield::kReference:
      return {"&" + text, kPrefix};
    case Yield::kOptional:
      return {fmt::format("new {}({}.value())", made, text), kPrefix};
    case Yield::kUnique:
      return {text + ".release()"};
    case Yield::kShared:
      return {fmt::format("fuzz_keep<std::shared_ptr<{}>>({}).get()", made, text)};
    default:
      return {native->way == Way::kConstructor ? "new " + text : fmt::format("new {}({})", made, text),
              kPrefix};
  }
}

Spelling::Piece CxxSpelling::spell_operator(const Expression& expression) const {
  if (!is_comparison(expression.name)) return Spelling::spell_operator(expression);
  const Expression& left = expression.operands[0];
  const Expression& right = expression.operands[1];
  const Type type = scope_.type_of(left);
  if (is_bool(type) && is_null(right) && expression.name != ">=" && expression.name != "<")
    return expression.name == "==" || expression.name == "<="
               ? Piece{"!" + spell(left).within(kPrefix), kPrefix}
               : spell(left);
  // A scoped enum is no number.
  if (is_enum(type) && right.name.empty())
    return {fmt::format("static_cast<long>({}) {} {}", plain(left), expression.name, plain(right)),
            kComparison};
  return Spelling::spell_operator(expression);
}

Spelling::Piece CxxSpelling::chosen(const Expression& choice, const Type& type) const {
  Type held = type;
  held.constant |=
      !held.stars.empty() && any_part(choice, [](const Expression& one) { return one.form == Form::kText; });
  Strings items;
  if (held.declare() == Type{"char", true, "*"}.declare() && is_second_text(choice.operands.back())) {
    for (const Expression& item : std::span(choice.operands).first(choice.operands.size() - 1))
      items.push_back(as(item, held));
    const std::string text = fmt::format("fuzz_second_or({})", join(items, ", "));
    return {type.constant ? text : fmt::format("const_cast<char *>({})", text)};
  }
  for (const Expression& item : choice.operands) {
    const bool is_plain_value = item.form == Form::kNumber && held.stars.empty() && !is_bool(held);
    items.push_back(is_plain_value ? plain(item) : as(item, held));
  }
  const std::string text = fmt::format("fuzz_{}_of<{}>({})", choice.form == Form::kOneOf ? "one" : "any",
                                       declared(held, ""), join(items, ", "));
  return {held.constant == type.constant ? text
                                         : fmt::format("const_cast<{}>({})", declared(type, ""), text)};
}

Spelling::Piece CxxSpelling::cast(const Expression& expression, const Type& wanted) const {
  const Type given = scope_.type_of(expression);
  const bool of_numbers = typing_.storage(given).is_number() && typing_.storage(wanted).is_number();
  const bool drops_const = (given.constant || expression.form == Form::kText) && !wanted.constant;
  if (!of_numbers && drops_const)
    return {fmt::format("({}){}", declared(wanted, ""), spell(expression).within(kPrefix)), kPrefix};
  const bool is_static =
      of_numbers || wanted.base == "void" || (given.base == "void" && !is_block(expression));
  return {fmt::format("{}_cast<{}>({})", is_static ? "static" : "reinterpret", declared(wanted, ""),
                      plain(expression))};
}

Spelling::Piece CxxSpelling::converted(const Expression& expression, const Type& wanted) const {
  if (expression.form == Form::kOneOf || expression.form == Form::kAnyOf) return chosen(expression, wanted);
  const Storage to = typing_.storage(wanted);
  if (to.is_address() && is_null(expression)) return {"nullptr"};
  if (is_bool(wanted) && expression.form == Form::kNumber) return {expression.number != 0 ? "true" : "false"};
  Type given = scope_.type_of(expression);
  if (is_enum(wanted) || is_enum(given)) {
    const Strings* members = is_enum(wanted) ? &typing_.facts().types.enums.at(wanted.base) : nullptr;
    const bool fits =
        given.base == wanted.base || (members != nullptr && contains(*members, expression.name));
    return fits ? spell(expression) : cast(expression, wanted);
  }
  if (!to.is_address() || wanted.function) return spell(expression);
  if (is_block(expression) || expression.form == Form::kText)
    given = {"char", expression.form == Form::kText, "*"};
  const bool is_untyped = wanted.base == "void" && wanted.stars == "*";
  const bool fits = (!given.constant || wanted.constant) &&
                    (is_untyped || typing_.canonical({given.base, false, given.stars}) ==
                                       typing_.canonical({wanted.base, false, wanted.stars}));
  return fits ? spell(expression) : cast(expression, wanted);
}

std::string CxxSpelling::exact(const Expression& expression, const Type& wanted) const {
  std::string text = as(expression, wanted);
  const Type given = scope_.type_of(expression);
  const bool is_typed = text.starts_with("fuzz_one_of<") || text.starts_with("fuzz_any_of<") ||
                        text.starts_with("fuzz_second_or(") ||
                        has_text(text.substr(0, text.find('<') + 1), "_cast<");
  const bool is_truth = text == "true" || text == "false" || text == "fuzz_flag()" || text == "!fuzz_flag()";
  const bool is_same = expression.name.empty() || expression.form != Form::kNumber
                           ? typing_.canonical({given.base, false, given.stars}) ==
                                 typing_.canonical({wanted.base, false, wanted.stars})
                           : is_enum(wanted);
  const bool is_text = wanted.base == "char" && (expression.form == Form::kText || is_block(expression));
  if (is_typed || wanted.function || (is_truth ? is_bool(wanted) : is_same && !is_block(expression)) ||
      is_text)
    return text;
  return fmt::format("static_cast<{}>({})", declared(wanted, ""), text);
}

Spelling::Piece CxxSpelling::spell(const Expression& expression) const {
  if (expression.form == Form::kNumber && expression.name == "NULL") return {"nullptr"};
  if (expression.form == Form::kOneOf || expression.form == Form::kAnyOf)
    return chosen(expression,
                  scope_.storage_of(expression).is_address() ? Type{"char", true, "*"} : Type{"int64_t"});
  if (expression.form == Form::kArray && expression.operands.size() == 1) {
    const Type item = expression.type.value_or(Type());
    const Expression& first = expression.operands[0];
    return {fmt::format("fuzz_out<{}>({})", declared(item, ""), is_null(first) ? "" : as(first, item))};
  }
  if (expression.form == Form::kSizeOf)
    return {fmt::format("sizeof({})", declared(expression.type.value_or(Type()), ""))};
  const auto held = expression.form == Form::kVariable ? holds_.find(expression.name) : holds_.end();
  if (held == holds_.end() || held->second == Hold::kPointer) return Spelling::spell(expression);
  if (held->second == Hold::kSmartPointer) return {expression.name + ".get()"};
  return {(held->second == Hold::kObject ? "&" : "&*") + expression.name, kPrefix};
}

}  // namespace lorimer::program

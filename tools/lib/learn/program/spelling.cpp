#include "learn/program/spelling.h"

#include <climits>

#include "learn/program/helpers.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using facts::Type;

/// A longer text is written line by line.
constexpr size_t kLongestInOnePiece = 100;

std::string literal(const std::string& bytes, long width) {
  std::string text = width == 2 ? "u\"" : width > 2 ? "L\"" : "\"";
  for (const char& byte : bytes) {
    if (width < 2 && bytes.size() > kLongestInOnePiece && &byte != bytes.data() && (&byte)[-1] == '\n')
      text += "\" \"";
    constexpr std::string_view kEscaped = "\n\r\t\"\\";
    if (const size_t found = kEscaped.find(byte); found != std::string::npos) {
      text += {'\\', "nrt\"\\"[found]};
    } else if (byte == '?' && text.ends_with('?')) {
      text += "\\?";
    } else if (byte < ' ' || byte > '~') {
      // Unlike a hexadecimal escape, this ends after three digits.
      text += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      text += byte;
    }
  }
  return text + "\"";
}

}  // namespace

std::string declaration(const Type& type, const std::string& name) {
  if (!type.array || type.extent.empty() || type.function) return type.declare(name);
  const Type item = {type.base, type.constant, type.stars.substr(0, type.stars.rfind('*'))};
  return item.declare(fmt::format("{}[{}]", name, type.extent));
}

std::string Spelling::declared(const Type& type, const std::string& name) const {
  return declaration(type, name);
}

std::string Spelling::zeros(const Type& type) const {
  const Storage storage = typing_.storage(type);
  return storage.is_aggregate() ? "{0}" : storage.is_address() ? "NULL" : "0";
}

std::string Spelling::discarded(const Expression& expression) const {
  return expression.form == Form::kCall ? plain(expression) : "(void)" + spell(expression).within(kPrefix);
}

std::string Spelling::jump_buffer(const Expression& expression) const {
  if (expression.form == Form::kAddress && scope_.storage_of(expression.operands[0]).kind == Storage::kArray)
    return plain(expression.operands[0]);
  const Type type = scope_.type_of(expression);
  if (typing_.canonical(type) == typing_.canonical({"jmp_buf"})) return plain(expression);
  const Type pointer = {"jmp_buf", false, "*"};
  const bool fits = typing_.canonical(type) == typing_.canonical(pointer);
  return "*" + (fits ? spell(expression) : cast(expression, pointer)).within(kPrefix);
}

bool Spelling::points_alike(const Type& given, const Type& wanted) const {
  const Type from = typing_.pointee(given);
  const Type to = typing_.pointee(wanted);
  if (typing_.is_constant(from) && !typing_.is_constant(to)) return false;
  const std::string one = typing_.canonical(from);
  const std::string other = typing_.canonical(to);
  if (one == "void" || other == "void") return true;
  if (one.empty() || other.empty()) return typing_.canonical(given) == typing_.canonical(wanted);
  return one == other && typing_.storage(from) == typing_.storage(to);
}

Spelling::Piece Spelling::cast(const Expression& expression, const Type& wanted) const {
  const Storage from = scope_.storage_of(expression);
  const Storage to = typing_.storage(wanted);
  const bool narrow_to_pointer =
      from.is_whole() && to.is_address() && from.size < to.size && expression.form != Form::kNumber;
  const bool pointer_to_narrow = from.is_address() && to.kind == Storage::kInteger && to.size < 8;
  // A typedef of a function cannot be cast to, nor can a type without a name.
  const bool unspellable = to.is_address() && (wanted.base.empty() || has_text(wanted.base, "(") ||
                                               typing_.expanded(wanted).function);
  return {fmt::format("({}){}{}", unspellable ? "void *" : wanted.declare(),
                      narrow_to_pointer || pointer_to_narrow ? "(intptr_t)" : "",
                      spell(expression).within(kPrefix)),
          kPrefix};
}

Spelling::Piece Spelling::converted(const Expression& expression, const Type& wanted) const {
  const Storage to = typing_.storage(wanted);
  if (is_null(expression) && to.is_scalar()) return {to.is_address() ? "NULL" : "0"};
  const Type given = scope_.type_of(expression);
  const Storage from = typing_.storage(given);
  // The facts flatten arrays of arrays, so what an array of wide items decays to is not known.
  const auto may_be_nested = [&](const Type& type, Storage storage) {
    return storage.kind == Storage::kArray && storage.size > 0 &&
           typing_.storage(typing_.pointee(type)).size > 1;
  };
  if (from.is_address() && to.is_address() && (may_be_nested(given, from) || may_be_nested(wanted, to))) {
    const auto is_untyped = [&](const Type& type) {
      return typing_.canonical(typing_.pointee(type)) == "void";
    };
    if (!is_untyped(given) && !is_untyped(wanted) && !(from == to && given.base == wanted.base))
      return cast(expression, {"void", false, "*"});
  }
  const bool needs_cast = to.is_address()
                              ? from.is_whole() || (from.is_address() && !points_alike(given, wanted))
                              : to.kind == Storage::kInteger && from.is_address();
  return needs_cast ? cast(expression, typing_.decayed(wanted)) : spell(expression);
}

std::string Spelling::member(const Expression& owner, const std::string& name) const {
  if (owner.form == Form::kAddress && !scope_.storage_of(owner.operands[0]).is_address())
    return member(owner.operands[0], name);
  const bool is_structure = scope_.storage_of(owner).kind == Storage::kStructure;
  if (is_structure && owner.form == Form::kPointee) return member(owner.operands[0], name);
  return spell(owner).within(kPostfix) + (is_structure ? "." : "->") + name;
}

std::string Spelling::list(const Expressions& items, const Type& type) const {
  Strings texts;
  for (const Expression& item : items) texts.push_back(as(item, type));
  return join(texts, ", ");
}

Spelling::Piece Spelling::spell_call(const Expression& call) const {
  const Signature* callee = scope_.signature(call.name);
  Strings arguments;
  for (const Expression& operand : call.operands) {
    const size_t index = arguments.size();
    const bool is_fixed = callee != nullptr && index < callee->parameters.size();
    arguments.push_back(is_fixed ? as(operand, callee->parameters[index]) : plain(operand));
    // Braces do not hide their commas from a macro, and any function of the project may be one as well.
    if (callee != nullptr && callee->function != nullptr && operand.form != Form::kCall &&
        any_part(operand, [](const Expression& part) {
          return part.form == Form::kArray && part.operands.size() > 1;
        }))
      arguments.back() = "(" + arguments.back() + ")";
  }
  std::string name = linked_name(call.name);
  const facts::Function* function = callee == nullptr ? nullptr : callee->function;
  if (function != nullptr && function->form == facts::Form::kMethod && !arguments.empty()) {
    const Expression& object = call.operands[0];
    const Type type = scope_.type_of(object);
    const bool fits = type.base.empty() ||
                      typing_.structure_of(type).base == typing_.structure_of(callee->parameters[0]).base;
    name = fits ? member(object, function->member)
                : cast(object, callee->parameters[0]).within(kPostfix) + "->" + function->member;
  }
  return {fmt::format("{}({})", name, join(arguments, ", "))};
}

Spelling::Piece Spelling::spell_operator(const Expression& expression) const {
  const std::string& sign = expression.name;
  const Expressions& operands = expression.operands;
  if (sign == "!") return {"!" + spell(operands[0]).within(kPrefix), kPrefix};
  if (sign == "?:") {
    const Type type = scope_.type_of(expression);
    const auto branch = [&](const Expression& one) {
      // Beside a `void *` the result would be one too.
      const bool strays = typing_.storage(type).is_address() && !is_null(one) &&
                          typing_.canonical(scope_.type_of(one)) != typing_.canonical(type);
      return strays ? cast(one, type) : converted(one, type);
    };
    return {fmt::format("{} ? {} : {}", spell(operands[0]).within(kOr), branch(operands[1]).within(kOr),
                        branch(operands[2]).text),
            kConditional};
  }
  if (is_comparison(sign)) {
    const auto side = [&](const Expression& one, const Expression& other) {
      const bool meets_pointer = scope_.storage_of(other).is_address() && scope_.storage_of(one).is_whole();
      return (meets_pointer ? converted(one, scope_.type_of(other)) : spell(one)).within(kSum);
    };
    return {fmt::format("{} {} {}", side(operands[0], operands[1]), sign, side(operands[1], operands[0])),
            kComparison};
  }
  const Binding binding = sign == "||"                 ? kOr
                          : sign == "&&"               ? kAnd
                          : sign == "+" || sign == "-" ? kSum
                                                       : kProduct;
  const auto side = [&](const Expression& operand, int least) {
    const Piece piece = spell(operand);
    // Compilers ask for parentheses round && inside ||.
    return piece.within(binding == kOr && piece.binding == kAnd ? kComparison : least);
  };
  return {fmt::format("{} {} {}", side(operands[0], binding), sign,
                      side(operands[1], binding + (binding >= kSum ? 1 : 0))),
          binding};
}

Spelling::Piece Spelling::spell(const Expression& expression) const {
  const Expressions& operands = expression.operands;
  const Type type = expression.type.value_or(Type());
  switch (expression.form) {
    case Form::kNothing:
      return {};
    case Form::kNumber:
      if (!expression.name.empty()) return {expression.name};
      if (expression.number == LONG_MIN) return {"INT64_MIN"};
      return {std::to_string(expression.number), expression.number < 0 ? kPrefix : kPostfix};
    case Form::kText:
      return {literal(expression.name, expression.number)};
    case Form::kVariable:
      return {expression.name};
    case Form::kRoutine:
      return {linked_name(expression.name)};
    case Form::kAddress:
      return {"&" + spell(operands[0]).within(kPrefix), kPrefix};
    case Form::kPointee:
      return {"*" + spell(operands[0]).within(kPrefix), kPrefix};
    case Form::kField:
      return {member(operands[0], expression.name)};
    case Form::kCall:
      return spell_call(expression);
    case Form::kOperator:
      return spell_operator(expression);
    case Form::kSizeOf:
      return {fmt::format("sizeof({})", declaration(type, "")), kPrefix};
    case Form::kCast:
      return cast(operands[0], typing_.decayed(type));
    case Form::kOneOf:
      if (scope_.storage_of(expression).is_address())
        return {fmt::format("FUZZ_TEXT_OF({})", list(operands, {"void", true, "*"}))};
      return {fmt::format("FUZZ_ONE_OF({})", list(operands, {"int64_t"}))};
    case Form::kAnyOf:
      return {fmt::format("FUZZ_ANY_OF({})", list(operands, {"int64_t"}))};
    case Form::kArray:
      return {fmt::format("({}){{{}}}", typing_.decayed(type).declare("[]"), list(operands, type))};
  }
  return {};
}

}  // namespace lorimer::program

#include "learn/program/scope.h"

#include <climits>

#include "learn/program/helpers.h"

namespace lorimer::program {
namespace {

using facts::Type;

Type pointer_to(Type type) {
  if (type.function || type.array) return {"", false, "*"};
  type.stars += "*";
  return type;
}

Type type_of_number(const Expression& number) {
  if (number.name == "NULL") return {"void", false, "*"};
  if (number.number >= -INT_MAX && number.number <= INT_MAX) return {"int"};
  // Headers write such constants in hexadecimal, which makes them unsigned.
  return {!number.name.empty() && number.number > 0 && number.number <= UINT_MAX ? "unsigned int" : "long"};
}

}  // namespace

Scope::Scope(const Typing& typing, const Program& program) : typing_(typing) {
  for (const facts::Variable& shared : program.shared)
    add(shared.name,
        shared.type.extent.empty() && shared.type.array ? typing.decayed(shared.type) : shared.type);
  for (const Routine& routine : program.routines) routines_[routine.name] = typing.signature_of(routine.type);
}

int Scope::find(const std::string& name) const {
  int index = static_cast<int>(variables_.size()) - 1;
  while (index >= 0 && variables_[index].name != name) --index;
  return index;
}

std::optional<Type> Scope::variable_type(const std::string& name) const {
  if (const int index = find(name); index >= 0) return variables_[index].type;
  if (const Helper* helper = find_helper(name); helper != nullptr && !helper->type.function)
    return helper->type;
  const std::vector<facts::Variable>& globals = typing_.facts().globals;
  const auto global = std::ranges::find(globals, name, &facts::Variable::name);
  if (global != globals.end()) return global->type;
  if (typing_.facts().texts.contains(name)) return Type{"char", false, "*", true};
  return std::nullopt;
}

const Signature* Scope::signature(const std::string& name) const {
  const auto routine = routines_.find(name);
  return routine == routines_.end() ? typing_.signature(name) : &routine->second;
}

Type Scope::declared_type(const Statement& statement) const {
  if (!statement.variable) return {"size_t"};
  const Type& type = statement.variable->type;
  return statement.value || (type.array && type.extent.empty()) ? typing_.decayed(type) : type;
}

Type Scope::type_of_routine(const std::string& name) const {
  const Signature* found = signature(name);
  if (found == nullptr || found->result.function) return {"", false, "*"};
  Type type = found->result;
  type.function = true;
  type.variadic = found->variadic;
  for (const Type& parameter : found->parameters) type.parameters.push_back({"", parameter});
  return type;
}

Type Scope::type_of_field(const Expression& expression) const {
  const Type owner = type_of(expression.operands[0]);
  const facts::Variable* field = typing_.field(owner, expression.name);
  if (field == nullptr) return {};
  return typing_.structure_of(owner).constant ? made_constant(field->type) : field->type;
}

Type Scope::type_of_operator(const Expression& expression) const {
  const std::string& sign = expression.name;
  if (is_comparison(sign) || sign == "&&" || sign == "||" || sign == "!") return {"int"};
  const Expression& first = expression.operands[sign == "?:" ? 1 : 0];
  const Type left = typing_.decayed(type_of(first));
  const Type right = typing_.decayed(type_of(expression.operands.back()));
  const Storage one = typing_.storage(left);
  const Storage other = typing_.storage(right);
  if (one.is_number() && other.is_number()) return common_type(one, other);
  if (sign == "-" && other.is_address()) return {"long"};
  return other.is_address() && (!one.is_address() || is_null(first)) ? right : left;
}

Type Scope::type_of(const Expression& expression) const {
  const Expressions& operands = expression.operands;
  switch (expression.form) {
    case Form::kNothing:
      return {"void"};
    case Form::kNumber:
      return type_of_number(expression);
    case Form::kText:
      return {expression.number == 2  ? "unsigned short"
              : expression.number > 2 ? "wchar_t"
                                      : "char",
              false, "*"};
    case Form::kVariable:
      return variable_type(expression.name).value_or(Type());
    case Form::kRoutine:
      return type_of_routine(expression.name);
    case Form::kAddress:
      return pointer_to(type_of(operands[0]));
    case Form::kPointee:
      return operands[0].form == Form::kAddress ? type_of(operands[0].operands[0])
                                                : typing_.pointee(type_of(operands[0]));
    case Form::kField:
      return type_of_field(expression);
    case Form::kCall: {
      const Signature* found = signature(expression.name);
      return found == nullptr ? Type() : found->result;
    }
    case Form::kOperator:
      return type_of_operator(expression);
    case Form::kSizeOf:
      return {"size_t"};
    case Form::kCast:
      return typing_.decayed(expression.type.value_or(Type()));
    case Form::kOneOf:
      if (std::ranges::any_of(operands, [&](const Expression& one) { return storage_of(one).is_address(); }))
        return {"void", false, "*"};
      return {"int64_t"};
    case Form::kAnyOf:
      return {"int64_t"};
    case Form::kArray:
      return pointer_to(typing_.decayed(expression.type.value_or(Type())));
  }
  return {};
}

}  // namespace lorimer::program

#include "learn/program/flatten.h"

#include "base/json.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

bool is_fresh_block(const Expression& value) {
  return value.form == Form::kCall && (value.name == "fuzz_room" || value.name == "fuzz_zeroed") &&
         (value.operands[0].form == Form::kNumber || value.operands[0].form == Form::kSizeOf);
}

bool is_declared_by(const Expression& part, const Statement& declaration) {
  return part.form == Form::kVariable && declaration.variable && part.name == declaration.variable->name;
}

/// False if it must stay.
bool put_into(Expression& call, const Statement& declaration, const Typing& typing) {
  if (declaration.kind != Kind::kDeclare || !declaration.variable || !declaration.makes.empty()) return false;
  int mentions = 0;
  each_part(call, [&](const Expression& part) { mentions += is_declared_by(part, declaration) ? 1 : 0; });
  if (mentions != 1) return false;
  const facts::Type& type = declaration.variable->type;
  const Expression& value = declaration.value;
  const bool is_slot = typing.storage(type).is_scalar() && !type.function && !type.array &&
                       (!value || value.form == Form::kNumber);
  for (Expression& argument : call.operands) {
    if (is_slot && argument.form == Form::kAddress && is_declared_by(argument.operands[0], declaration)) {
      argument = {Form::kArray, "", {value ? value : number(0)}, 0, type};
      return true;
    }
    if (is_declared_by(argument, declaration) && is_fresh_block(value) && !typing.facts().cxx) {
      argument = value;
      return true;
    }
  }
  return false;
}

/// A result that nothing reads, or in C a fresh block, needs no name. The call must end their scope, since
/// the library may keep their addresses.
void put_arguments_in_place(Statements& scope, const Typing& typing) {
  if (scope.empty() || scope.back().kind != Kind::kEvaluate || scope.back().value.form != Form::kCall ||
      !scope.back().takes.empty() || typing.facts().find(scope.back().value.name) == nullptr)
    return;
  while (scope.size() > 1 && put_into(scope.back().value, scope.end()[-2], typing))
    scope.erase(scope.end() - 2);
}

/// Nor does a call's status that is only the first thing that the next statement tests.
void put_statuses_in_place(Statements& scope, const Typing& typing) {
  for (size_t index = 0; index + 1 < scope.size(); ++index) {
    const Statement& declaration = scope[index];
    if (declaration.kind != Kind::kDeclare || !declaration.variable || scope[index + 1].kind != Kind::kIf ||
        typing.facts().find(declaration.value.name) == nullptr ||
        !typing.storage(declaration.variable->type).is_number())
      continue;
    int mentions = 0;
    each_expression(scope,
                    [&](const Expression& part) { mentions += is_declared_by(part, declaration) ? 1 : 0; });
    Expression* first = &scope[index + 1].value;
    while (first->form == Form::kOperator) first = first->operands.data();
    if (mentions != 1 || !is_declared_by(*first, declaration)) continue;
    *first = declaration.value;
    scope.erase(scope.begin() + index);
  }
}

/// A test of a variable that leads to the same either way is no choice.
void drop_idle_tests(Expression& expression) {
  for (Expression& operand : expression.operands) drop_idle_tests(operand);
  const Expressions& parts = expression.operands;
  if (expression.form == Form::kOperator && expression.name == "?:" && Json(parts[1]) == Json(parts[2]) &&
      !any_part(parts[0], names_function))
    expression = Expression(parts[1]);
}

/// No name of its own can be in the way of a later one.
void open_last_block(Statements& scope) {
  while (!scope.empty() && scope.back().kind == Kind::kBlock && scope.back().comment.empty()) {
    const Statements inside = std::move(scope.back().body);
    scope.pop_back();
    append(scope, inside);
  }
}

}  // namespace

void flatten(Statements& statements, const Typing& typing) {
  put_statuses_in_place(statements, typing);
  each_statement(statements, [&](Statement& outer) {
    drop_idle_tests(outer.value);
    if (outer.kind == Kind::kChoice) return;
    put_statuses_in_place(outer.body, typing);
    const size_t before = outer.body.size();
    put_arguments_in_place(outer.body, typing);
    if (outer.kind == Kind::kBlock && before > 1 && outer.body.size() == 1 && outer.comment.empty())
      outer = Statement(std::move(outer.body[0]));
  });
  open_last_block(statements);
  each_statement(statements, [](Statement& outer) {
    if (outer.kind != Kind::kChoice) open_last_block(outer.body);
    open_last_block(outer.otherwise);
  });
}

}  // namespace lorimer::program

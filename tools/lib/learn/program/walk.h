// Visits to the parts of a program, parents first. They work on constant and on changeable trees.
#pragma once

#include <set>

#include "learn/program/program.h"

namespace lorimer::program {

template <class Tree, class Visit>
void each_part(Tree& expression, const Visit& visit) {
  visit(expression);
  for (auto& operand : expression.operands) each_part(operand, visit);
}

template <class Test>
bool any_part(const Expression& expression, const Test& test) {
  return test(expression) || std::ranges::any_of(expression.operands, [&](const Expression& part) {
           return any_part(part, test);
         });
}

template <class List, class Visit>
void each_statement(List& statements, const Visit& visit) {
  for (auto& statement : statements) {
    visit(statement);
    each_statement(statement.body, visit);
    each_statement(statement.otherwise, visit);
  }
}

template <class List, class Visit>
void each_expression(List& statements, const Visit& visit) {
  each_statement(statements, [&](auto& statement) {
    each_part(statement.target, visit);
    each_part(statement.value, visit);
  });
}

inline bool names_function(const Expression& expression) {
  return expression.form == Form::kCall || expression.form == Form::kRoutine;
}

inline const Routine* find_routine(const Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.routines, name, &Routine::name);
  return found == program.routines.end() ? nullptr : &*found;
}

/// The variables whose address the statements take.
inline std::set<std::string> addressed_in(const Statements& statements) {
  std::set<std::string> names;
  each_expression(statements, [&](const Expression& part) {
    if (part.form == Form::kAddress && part.operands[0].form == Form::kVariable)
      names.insert(part.operands[0].name);
  });
  return names;
}

/// The routines that the first leads to, itself included.
std::set<std::string> reached_routines(const Program& program, bool through_accepts = true);

}  // namespace lorimer::program

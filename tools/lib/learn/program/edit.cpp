#include "learn/program/edit.h"

#include <span>

#include "learn/program/validate.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

bool cut_from(Statements& statements, const std::string& function) {
  bool found = std::erase_if(statements, [&](const Statement& one) { return one.optional == function; }) > 0;
  for (Statement& statement : statements) {
    found |= cut_from(statement.body, function);
    found |= cut_from(statement.otherwise, function);
  }
  return found;
}

void hollow_in(Statements& statements, const std::string& function) {
  for (Statement& statement : statements) {
    if (statement.optional != function) {
      hollow_in(statement.body, function);
      hollow_in(statement.otherwise, function);
    } else if (statement.kind == Kind::kIf && statement.value.name == "fuzz_flag") {
      statement.body.clear();
    } else {
      statement = {.kind = Kind::kBlock};
    }
  }
}

struct Minimiser {
  Program program;
  const Typing& typing;
  const std::function<bool(const Program&)>& holds;

  bool try_without(std::span<const std::string> calls) {
    Program smaller = program;
    bool changed = false;
    for (const std::string& call : calls) changed |= cut(smaller, call);
    if (!changed) return true;
    if (!first_breach(smaller, typing).empty()) return false;
    smaller = tidied(std::move(smaller), typing.facts());
    if (!holds(smaller)) return false;
    program = std::move(smaller);
    return true;
  }

  /// Returns whether all of them went.
  bool shed(std::span<const std::string> calls, bool known_to_fail) {
    if (!known_to_fail && try_without(calls)) return true;
    if (calls.size() == 1) return false;
    // Later calls go first, since they may need the earlier.
    const bool later_went = shed(calls.subspan(calls.size() / 2), false);
    shed(calls.first(calls.size() / 2), later_went);
    return false;
  }
};

}  // namespace

bool cut(Program& program, const std::string& function) {
  bool found = false;
  for (Routine& routine : program.routines) found |= !function.empty() && cut_from(routine.body, function);
  return found;
}

Program hollowed(Program program, const std::string& function) {
  for (Routine& routine : program.routines) hollow_in(routine.body, function);
  return program;
}

Strings optional_calls(const Program& program) {
  Strings names;
  for (const Routine& routine : program.routines) {
    each_statement(routine.body, [&](const Statement& statement) {
      if (!statement.optional.empty()) add_once(names, statement.optional);
    });
  }
  return names;
}

Strings called_functions(const Program& program) {
  Strings names;
  for (const Routine& routine : program.routines) {
    each_expression(routine.body, [&](const Expression& part) {
      if (part.form == Form::kCall) add_once(names, part.name);
    });
  }
  return names;
}

Program minimised(Program program, const facts::Facts& facts,
                  const std::function<bool(const Program&)>& holds) {
  const Typing typing(facts);
  Minimiser minimiser = {tidied(std::move(program), facts), typing, holds};
  minimiser.shed(optional_calls(minimiser.program), false);
  return std::move(minimiser.program);
}

}  // namespace lorimer::program

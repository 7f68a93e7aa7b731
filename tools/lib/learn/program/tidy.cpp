#include <span>

#include "base/json.h"
#include "learn/program/edit.h"
#include "learn/program/helpers.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using Names = std::set<std::string>;

bool changes_hands(const Statement& statement) {
  return !statement.makes.empty() || !statement.takes.empty();
}

/// Being assigned to is no use of a variable.
void note_uses(const Statement& statement, Names& used) {
  const auto note = [&](const Expression& part) {
    if (part.form == Form::kVariable) used.insert(part.name);
  };
  each_part(statement.value, note);
  if (statement.target.form != Form::kVariable) each_part(statement.target, note);
  used.insert(statement.makes.begin(), statement.makes.end());
  used.insert(statement.takes.begin(), statement.takes.end());
  for (const Statement& inner : statement.body) note_uses(inner, used);
  for (const Statement& inner : statement.otherwise) note_uses(inner, used);
}

/// Whether text gets a name only to be tested for NULL and looked at, which the helper does by itself.
bool only_looks(const Statement& naming, const Statement& test, const Names& used_later) {
  if (naming.kind != Kind::kDeclare || !naming.variable || test.kind != Kind::kIf || test.body.size() != 1)
    return false;
  const std::string& name = naming.variable->name;
  const Expression& look = test.body[0].value;
  const bool is_plain = !changes_hands(naming) && !changes_hands(test) && !test.accepts &&
                        test.otherwise.empty() && naming.optional.empty() && test.optional.empty();
  return is_plain && !used_later.contains(name) && test.value.name == "!=" &&
         test.value.operands[0].name == name && look.name == "fuzz_look_at_text" &&
         look.operands[0].name == name;
}

/// Whether the test's body begins with all that its other branch does, and those are plain calls.
bool begins_alike(const Statement& test) {
  const Statements& both = test.otherwise;
  const auto is_plain = [](const Statement& one) {
    return one.kind == Kind::kEvaluate && !changes_hands(one);
  };
  return test.kind == Kind::kIf && !both.empty() && test.body.size() >= both.size() &&
         test.optional.empty() && std::ranges::all_of(both, is_plain) &&
         Json(Statements(test.body.begin(), test.body.begin() + std::ssize(both))) == Json(both);
}

class Tidier {
 public:
  Tidier(Program& program, const facts::Facts& facts, bool keep_acceptance)
      : program_(program), facts_(facts), keep_acceptance_(keep_acceptance) {}

  /// Returns whether anything changed, which may allow more.
  bool pass() {
    changed_ = false;
    const Names reached = reached_routines(program_);
    std::erase_if(program_.routines, [&](const Routine& routine) { return !reached.contains(routine.name); });
    Names callbacks;
    for (Routine& routine : program_.routines) {
      tidy(routine.body);
      each_expression(routine.body, [&](const Expression& part) {
        if (part.form == Form::kRoutine) callbacks.insert(part.name);
      });
    }
    Names used_anywhere;
    for (Routine& routine : program_.routines) {
      Names used;
      for (const Statement& statement : routine.body) note_uses(statement, used);
      if (&routine != program_.routines.data() && !callbacks.contains(routine.name))
        drop_parameters(routine, used);
      used_anywhere.merge(used);
    }
    changed_ |= std::erase_if(program_.shared, [&](const facts::Variable& shared) {
                  if (used_anywhere.contains(shared.name)) return false;
                  for (Routine& routine : program_.routines) drop_assignments(routine.body, shared.name);
                  return true;
                }) > 0;
    return changed_;
  }

 private:
  bool acts(const Expression& part) const {
    if (part.form != Form::kCall) return false;
    if (const Helper* helper = find_helper(part.name))
      return helper->acts || (helper->type.base == "void" && helper->type.stars.empty());
    const Routine* routine = find_routine(program_, part.name);
    return routine == nullptr ? facts_.find(part.name) != nullptr : !routine->body.empty();
  }

  bool has_effect(const Expression& expression) const {
    return any_part(expression, [&](const Expression& part) { return acts(part); });
  }

  /// The least part that does all that the expression does.
  Expression effect_of(const Expression& expression) const {
    const Expressions& operands = expression.operands;
    const auto counts = [&](const Expression& operand) { return has_effect(operand); };
    if (acts(expression) || std::ranges::count_if(operands, counts) > 1) return expression;
    const auto only = std::ranges::find_if(operands, counts);
    if (only == operands.end()) return {};
    const bool may_skip = expression.name == "&&" || expression.name == "||" || expression.name == "?:";
    return may_skip && only != operands.begin() ? expression : effect_of(*only);
  }

  /// Leaves of a statement only what its value does: an evaluation, or else an empty block.
  void reduce(Statement& statement) {
    statement.value = effect_of(statement.value);
    statement.kind = statement.value ? Kind::kEvaluate : Kind::kBlock;
    statement.target = {};
    statement.variable.reset();
    statement.accepts = false;
    changed_ = true;
  }

  template <class List>
  void drop_assignments(List&& statements, const std::string& name) {
    each_statement(statements, [&](Statement& statement) {
      if (statement.target.form == Form::kVariable && statement.target.name == name) reduce(statement);
    });
  }

  void simplify(Statement& statement) {
    tidy(statement.body, statement.kind == Kind::kChoice);
    tidy(statement.otherwise);
    const Kind kind = statement.kind;
    const bool is_empty =
        statement.body.empty() && statement.otherwise.empty() && !(keep_acceptance_ && statement.accepts);
    const bool calls_routine =
        statement.value.form == Form::kCall && find_routine(program_, statement.value.name) != nullptr;
    if (kind == Kind::kChoice && statement.body.size() <= 1) {
      statement.kind = Kind::kBlock;
      changed_ = true;
    } else if ((is_empty && (kind == Kind::kLoop || kind == Kind::kGuard ||
                             (kind == Kind::kIf && !changes_hands(statement)))) ||
               (kind == Kind::kEvaluate && calls_routine && !has_effect(statement.value))) {
      reduce(statement);
    }
    if (statement.kind != Kind::kBlock || statement.body.size() != 1 || changes_hands(statement)) return;
    Statement& only = statement.body[0];
    if (only.kind == Kind::kDeclare) return;
    if (!only.optional.empty() && !statement.optional.empty() && only.optional != statement.optional) return;
    if (only.optional.empty()) only.optional = statement.optional;
    if (only.comment.empty()) only.comment = statement.comment;
    statement = Statement(std::move(only));
    changed_ = true;
  }

  /// What both branches of a test do stands once: before it, or after it if only a release is left there. In
  /// C++ a test is printed with the declaration before it.
  void join_like_branches(Statements& statements) {
    for (auto test = statements.begin(); test != statements.end(); ++test) {
      if (!begins_alike(*test)) continue;
      const auto rest = test->body.begin() + std::ssize(test->otherwise);
      const bool goes_before = !facts_.cxx && !has_effect(test->value);
      const auto releases = [&](const Statement& one) {
        return !one.takes.empty() && one.takes == test->makes;
      };
      if (!goes_before && !std::all_of(rest, test->body.end(), releases)) continue;
      test->body.erase(test->body.begin(), rest);
      const Statements both = std::exchange(test->otherwise, {});
      statements.insert(goes_before ? test : test + 1, both.begin(), both.end());
      changed_ = true;
      return;
    }
  }

  /// Each of the `alternatives` of a choice is a scope of its own.
  void tidy(Statements& statements, bool alternatives = false) {
    if (!alternatives && !keep_acceptance_) join_like_branches(statements);
    Names used;
    for (size_t index = statements.size(); index-- > 0;) {
      Statement& statement = statements[index];
      simplify(statement);
      if (statement.kind == Kind::kDeclare && statement.variable && !changes_hands(statement) &&
          !used.contains(statement.variable->name)) {
        if (!alternatives)
          drop_assignments(std::span(statements).subspan(index + 1), statement.variable->name);
        reduce(statement);
      }
      if (!alternatives && index > 0 && only_looks(statements[index - 1], statement, used)) {
        statement.body[0].value.operands[0] = statements[index - 1].value;
        statements[index - 1] = Statement(std::move(statement.body[0]));
        statement = {Kind::kBlock};
        changed_ = true;
      }
      if (!alternatives) note_uses(statement, used);
    }
    changed_ |=
        std::erase_if(statements, [](const Statement& statement) {
          return statement.kind == Kind::kBlock && statement.body.empty() && !changes_hands(statement);
        }) > 0;
  }

  template <class Visit>
  void each_call_of(const std::string& name, const Visit& visit) {
    for (Routine& caller : program_.routines) {
      each_expression(caller.body, [&](Expression& part) {
        if (part.form == Form::kCall && part.name == name) visit(part.operands);
      });
    }
  }

  void drop_parameters(Routine& routine, const Names& used) {
    std::vector<facts::Variable>& parameters = routine.type.parameters;
    for (size_t index = parameters.size(); index-- > 0 && !routine.type.variadic;) {
      bool needed = used.contains(parameters[index].name);
      if (needed) continue;
      each_call_of(routine.name, [&](const Expressions& given) { needed |= has_effect(given.at(index)); });
      if (needed) continue;
      each_call_of(routine.name, [&](Expressions& given) { given.erase(given.begin() + index); });
      drop_assignments(routine.body, parameters[index].name);
      parameters.erase(parameters.begin() + index);
      changed_ = true;
    }
  }

  Program& program_;
  const facts::Facts& facts_;
  const bool keep_acceptance_;
  bool changed_ = false;
};

}  // namespace

Program tidied(Program program, const facts::Facts& facts, bool keep_acceptance) {
  Tidier tidier(program, facts, keep_acceptance);
  while (tidier.pass()) {
  }
  return program;
}

}  // namespace lorimer::program

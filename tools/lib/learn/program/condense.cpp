#include "learn/program/edit.h"
#include "learn/program/flatten.h"
#include "learn/program/lists.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

/// A statement that only calls a routine, with its place among those that run in turn.
struct Site {
  Statements* list;
  size_t index;

  Statement& statement() const { return (*list)[index]; }
};

bool is_plain_call(const Statement& statement) {
  return statement.kind == Kind::kEvaluate && statement.value.form == Form::kCall &&
         statement.makes.empty() && statement.takes.empty();
}

/// A variable or its address, spelt so that equal ones compare equal. Empty for anything else.
std::string key_of(const Expression& argument) {
  const bool is_address = argument.form == Form::kAddress;
  const Expression& named = is_address ? argument.operands[0] : argument;
  return named.form == Form::kVariable ? (is_address ? "&" : "") + named.name : "";
}

bool can_take(const facts::Type& parameter, facts::Type argument) {
  argument.constant |= parameter.constant;
  return parameter.declare() == argument.declare();
}

class Condenser {
 public:
  Condenser(Program& program, const facts::Facts& facts) : program_(program), facts_(facts) {}

  void run() {
    for (Routine& routine : program_.routines) take_in_forerunner(routine);
    for (const Routine& routine : program_.routines) put_in_place(routine);
    const std::set<std::string> reached = reached_routines(program_);
    std::erase_if(program_.routines, [&](const Routine& routine) { return !reached.contains(routine.name); });
  }

 private:
  /// None unless every mention of the routine is such a statement, with variables for arguments.
  std::vector<Site> sites_of(const std::string& name) {
    std::vector<Site> sites;
    size_t mentions = 0;
    const auto note = [&](Statements& list) {
      for (size_t index = 0; index < list.size(); ++index) {
        const Expression& call = list[index].value;
        if (is_plain_call(list[index]) && call.name == name &&
            std::ranges::count(call.operands, "", key_of) == 0)
          sites.push_back({&list, index});
      }
    };
    for (Routine& caller : program_.routines) {
      note(caller.body);
      each_statement(caller.body, [&](Statement& statement) {
        if (statement.kind != Kind::kChoice) note(statement.body);
        note(statement.otherwise);
      });
      each_expression(caller.body,
                      [&](const Expression& part) { mentions += names_function(part) && part.name == name; });
    }
    return sites.size() == mentions ? sites : std::vector<Site>();
  }

  /// The routine that is called just before, with the same first argument and no other. Null if none is.
  const Routine* forerunner_at(const Site& site) const {
    if (site.index == 0 || !is_plain_call((*site.list)[site.index - 1])) return nullptr;
    const Expression& before = (*site.list)[site.index - 1].value;
    const Expressions& given = site.statement().value.operands;
    return before.operands.size() == 1 && !given.empty() && key_of(before.operands[0]) == key_of(given[0])
               ? find_routine(program_, before.name)
               : nullptr;
  }

  void take_in_forerunner(Routine& routine) {
    std::vector<Site> sites = sites_of(routine.name);
    const Routine* first = sites.size() < 2 ? nullptr : forerunner_at(sites[0]);
    if (first == nullptr || first == &routine ||
        std::ranges::any_of(sites, [&](const Site& site) { return forerunner_at(site) != first; }) ||
        !can_take(first->type.parameters[0].type, routine.type.parameters[0].type))
      return;
    // Inner lists and later places go first, so that no erasure moves another site.
    for (; !sites.empty(); sites.pop_back())
      sites.back().list->erase(sites.back().list->begin() + sites.back().index - 1);
    routine.body.insert(routine.body.begin(),
                        evaluate(call(first->name, {variable(routine.type.parameters[0].name)})));
  }

  /// A routine also ends where an exception is caught.
  bool must_stay(const Expression& part) const {
    if (!names_function(part)) return false;
    const facts::Function* function = facts_.find(part.name);
    return find_routine(program_, part.name) != nullptr ||
           (function != nullptr && function->native && function->native->throws);
  }

  void put_in_place(const Routine& routine) {
    if (routine.body.size() != 1 || !is_plain_call(routine.body[0]) || !addressed_in(routine.body).empty() ||
        any_part(routine.body[0].value, [&](const Expression& part) { return must_stay(part); }))
      return;
    for (const Site& site : sites_of(routine.name)) {
      Expression& call = site.statement().value;
      call = with_arguments(routine.body[0].value, routine, call.operands);
    }
  }

  static Expression with_arguments(Expression part, const Routine& routine, const Expressions& arguments) {
    const auto& parameters = routine.type.parameters;
    const auto parameter = std::ranges::find(parameters, part.name, &facts::Variable::name);
    if (part.form == Form::kVariable && parameter != parameters.end())
      return arguments.at(parameter - parameters.begin());
    for (Expression& operand : part.operands) operand = with_arguments(operand, routine, arguments);
    return part;
  }

  Program& program_;
  const facts::Facts& facts_;
};

}  // namespace

Program condensed(Program program, const facts::Facts& facts) {
  Condenser(program, facts).run();
  name_long_lists(program, facts);
  const Typing typing(facts);
  for (Routine& routine : program.routines) flatten(routine.body, typing);
  return program;
}

}  // namespace lorimer::program

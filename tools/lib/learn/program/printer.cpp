#include "learn/program/printer.h"

#include <span>
#include <utility>

#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using facts::Type;
using Steps = std::span<const Statement>;

bool declares(Steps steps) {
  return std::ranges::any_of(steps, [](const Statement& step) { return step.kind == Kind::kDeclare; });
}

/// Whether one of them breaks out of the enclosing loop.
bool breaks(Steps steps) {
  return std::ranges::any_of(steps, [](const Statement& step) {
    return step.kind == Kind::kBreak ||
           (step.kind != Kind::kLoop && (breaks(step.body) || breaks(step.otherwise)));
  });
}

bool is_assigned(Steps steps, const std::string& name, bool in_guard) {
  return std::ranges::any_of(steps, [&](const Statement& step) {
    return (in_guard && step.target.form == Form::kVariable && step.target.name == name) ||
           is_assigned(step.body, name, in_guard || step.kind == Kind::kGuard) ||
           is_assigned(step.otherwise, name, in_guard);
  });
}

Expression opposite(Expression condition) {
  if (condition.form != Form::kOperator) return negation(std::move(condition));
  if (condition.name == "!") return condition.operands[0];
  static const std::map<std::string, std::string> opposites = {{"==", "!="}, {"!=", "=="}, {">", "<="},
                                                               {">=", "<"},  {"<=", ">"},  {"<", ">="}};
  if (!opposites.contains(condition.name)) return negation(std::move(condition));
  condition.name = opposites.at(condition.name);
  return condition;
}

template <class Visit>
void each_callee(const Program& program, const Routine& routine, const Visit& visit) {
  each_expression(routine.body, [&](const Expression& part) {
    if (const Routine* callee = names_function(part) ? find_routine(program, part.name) : nullptr)
      visit(*callee);
  });
}

}  // namespace

Printer::Printer(const Program& program, const facts::Facts& facts)
    : program_(program), typing_(facts), scope_(typing_, program) {
  spell_with<Spelling>();
}

void Printer::preamble() {
  for (const facts::Variable& shared : scope_.variables())
    say("static " + spelling_->declared(shared.type, shared.name) + ";");
  if (!program_.shared.empty()) say("");
}

size_t Printer::first_of(Steps steps) {
  statement(steps[0], steps.subspan(1));
  return 1;
}

std::vector<Line> Printer::print() {
  preamble();
  seen_.insert(program_.routines.at(0).name);
  order_callees(program_.routines[0]);
  for (const Routine& routine : program_.routines) order(routine);
  ordered_.push_back(program_.routines.data());
  announce();
  const std::set<std::string> unguarded = reached_routines(program_, false);
  for (const Routine* routine : ordered_) {
    after_success_ = !unguarded.contains(routine->name);
    define(*routine);
  }
  return std::move(lines_);
}

void Printer::say(std::string text) {
  lines_.push_back({std::move(text), after_success_, spelling_->take_calls()});
}

void Printer::comment(const std::string& text) {
  for (std::string line : split(text, "\r\n")) {
    // Either would continue the comment on the next line.
    line = trim(line);
    say("// " + line + (line.ends_with('\\') || line.ends_with("?\?/") ? "." : ""));
  }
}

void Printer::order_callees(const Routine& routine) {
  each_callee(program_, routine, [&](const Routine& callee) { order(callee); });
}

void Printer::order(const Routine& routine) {
  if (!seen_.insert(routine.name).second) return;
  order_callees(routine);
  ordered_.push_back(&routine);
}

/// Declares the routines that are named before their definition.
void Printer::announce() {
  std::set<std::string> known;
  const size_t before = lines_.size();
  for (const Routine* routine : ordered_) {
    known.insert(routine->name);
    each_callee(program_, *routine, [&](const Routine& callee) {
      if (known.insert(callee.name).second) say(head(callee) + ";");
    });
  }
  if (lines_.size() > before) say("");
}

std::string Printer::head(const Routine& routine) const {
  Strings list;
  for (const facts::Variable& parameter : routine.type.parameters)
    list.push_back(parameter.type.declare(parameter.name));
  if (routine.type.variadic) list.emplace_back("...");
  return "static " + routine.type.result().declare(
                         fmt::format("{}({})", routine.name, list.empty() ? "void" : join(list, ", ")));
}

void Printer::define(const Routine& routine) {
  routine_ = &routine;
  addressed_ = addressed_in(routine.body);
  made_up_.clear();
  comment(routine.comment);
  say(head(routine) + " {");
  if (&routine == program_.routines.data()) clear_shared();
  for (const facts::Variable& parameter : routine.type.parameters)
    scope_.add(parameter.name, typing_.decayed(parameter.type));
  last_ = routine.body.empty() || routine.type.result().declare() != "void" ? nullptr : &routine.body.back();
  body_of(routine);
  scope_.leave(program_.shared.size());
  say("}");
  say("");
}

/// No input sees what the last one left.
void Printer::clear_shared() {
  for (const facts::Variable& shared : scope_.variables()) {
    say(typing_.storage(shared.type).is_aggregate()
            ? fmt::format("memset(&{0}, 0, sizeof {0});", shared.name)
            : fmt::format("{} = {};", shared.name, spelling_->zeros(shared.type)));
  }
}

std::string Printer::made_up(const std::string& stem) {
  const auto is_taken = [&](const std::string& name) {
    bool taken = contains(made_up_, name) || scope_.variable_type(name) ||
                 scope_.signature(name) != nullptr || typing_.facts().constants.contains(name) ||
                 typing_.facts().types.typedefs.contains(name);
    each_statement(routine_->body,
                   [&](const Statement& step) { taken |= step.variable && step.variable->name == name; });
    return taken;
  };
  std::string name = stem;
  for (int count = 2; is_taken(name); ++count) name = stem + std::to_string(count);
  return made_up_.emplace_back(name);
}

void Printer::block(Steps steps) {
  const size_t outer = scope_.variables().size();
  while (!steps.empty()) steps = steps.subspan(first_of(steps));
  scope_.leave(outer);
}

void Printer::declare(const Statement& step, Steps later) {
  if (!step.variable) return;
  const std::string& name = step.variable->name;
  const Type type = scope_.declared_type(step);
  // A jump may undo an assignment to a variable that is kept in a register.
  const bool is_volatile =
      !typing_.storage(type).is_aggregate() && !addressed_.contains(name) && is_assigned(later, name, false);
  say(fmt::format("{} = {};", spelling_->declared(type, is_volatile ? "volatile " + name : name),
                  step.value ? spelling_->as(step.value, type) : spelling_->zeros(type)));
  scope_.add(name, type);
}

void Printer::conditional(const Statement& step, std::string_view lead) {
  const bool turned = step.body.empty() && !step.otherwise.empty();
  // Turned twice, !(a > b) becomes a <= b.
  const Expression condition = opposite(turned ? step.value : opposite(step.value));
  say(fmt::format("{}if ({}) {{", lead, spelling_->plain(condition)));
  const bool outer = std::exchange(after_success_, after_success_ || (step.accepts && !turned));
  block(turned ? step.otherwise : step.body);
  after_success_ = outer;
  if (!turned && step.otherwise.size() == 1 && step.otherwise[0].kind == Kind::kIf &&
      step.otherwise[0].comment.empty())
    return conditional(step.otherwise[0], "} else ");
  if (!turned && !step.otherwise.empty()) {
    say("} else {");
    block(step.otherwise);
  }
  close_condition();
}

/// The loop or the routine ends early, so that what it does stands one level higher.
void Printer::leave_unless(const Statement& step, const Statement& exit) {
  conditional(when(opposite(step.value), {exit}));
  if (&step == last_) last_ = &step.body.back();
  const bool outer = std::exchange(after_success_, after_success_ || step.accepts);
  block(step.body);
  after_success_ = outer;
}

void Printer::close_condition() {
  constexpr size_t kLongestLine = 92;
  const Line& head = lines_.at(lines_.size() - 2);
  const Line& only = lines_.back();
  if (!head.text.starts_with("if (") || !head.text.ends_with('{') || !only.text.ends_with(';') ||
      only.text.starts_with("if (") || only.text.starts_with("//") || has_text(only.text, " = ") ||
      head.after_success != only.after_success || head.text.size() + only.text.size() > kLongestLine)
    return say("}");
  Line joined = head;
  joined.text.replace(joined.text.size() - 1, 1, only.text);
  append(joined.calls, only.calls);
  lines_.pop_back();
  lines_.back() = joined;
}

void Printer::loop(const Statement& step) {
  const size_t outer = scope_.variables().size();
  const size_t names = made_up_.size();
  const Type type = scope_.declared_type(step);
  const std::string counter = step.variable ? step.variable->name : made_up("i");
  std::string start = type.declare(counter) + " = 0";
  std::string end = spelling_->as(step.value, type);
  if (step.value.form != Form::kNumber) {
    const std::string count = made_up("rounds");
    start += fmt::format(", {} = {}", count, std::exchange(end, count));
  }
  say(fmt::format("for ({0}; {1} < {2}; {1}++) {{", start, counter, end));
  scope_.add(counter, type);
  turn(step.body);
  scope_.leave(outer);
  made_up_.resize(names);
  say("}");
}

/// What a branch of a choice does, without braces of its own.
void Printer::branch(const Statement& step) {
  if (step.kind == Kind::kBlock) comment(step.comment);
  block(step.kind == Kind::kBlock ? Steps(step.body) : Steps(&step, 1));
}

void Printer::turn(Steps body) {
  body.size() == 1 ? branch(body[0]) : block(body);
}

void Printer::choice(const Statements& branches) {
  if (branches.empty()) return;
  // In a switch, `break` would not leave the loop.
  const bool is_switch = !breaks(branches);
  const std::string chosen = is_switch ? "" : made_up("choice");
  say(is_switch ? fmt::format("switch (fuzz_choose({})) {{", branches.size())
                : fmt::format("unsigned {} = fuzz_choose({});", chosen, branches.size()));
  for (size_t index = 0; index < branches.size(); ++index) {
    const Statement& step = branches[index];
    if (!is_switch) {
      const bool is_last = index + 1 == branches.size();
      say(index == 0 ? fmt::format("if ({} == 0) {{", chosen)
          : is_last  ? "} else {"
                     : fmt::format("}} else if ({} == {}) {{", chosen, index));
      branch(step);
      continue;
    }
    const bool braced = needs_braces(step);
    say(fmt::format("case {}:{}", index, braced ? " {" : ""));
    branch(step);
    say("break;");
    if (braced) say("}");
  }
  say("}");
}

bool Printer::needs_braces(const Statement& step) const {
  return step.kind == Kind::kDeclare || (step.kind == Kind::kBlock && declares(step.body));
}

void Printer::statement(const Statement& step, Steps later) {
  comment(step.comment);
  switch (step.kind) {
    case Kind::kEvaluate:
      return say(spelling_->discarded(step.value) + ";");
    case Kind::kDeclare:
      return declare(step, later);
    case Kind::kAssign:
      return say(fmt::format("{} = {};", spelling_->plain(step.target),
                             spelling_->as(step.value, scope_.type_of(step.target))));
    case Kind::kIf:
      if (&step == last_ && step.otherwise.empty() &&
          (step.body.size() > 1 || (step.body.size() == 1 && !step.body[0].body.empty())))
        return leave_unless(step, {Kind::kReturn});
      if (!later.empty() || step.body.empty() || step.otherwise.size() != 1 ||
          step.otherwise[0].kind != Kind::kBreak)
        return conditional(step);
      return leave_unless(step, step.otherwise[0]);
    case Kind::kLoop:
      return loop(step);
    case Kind::kBreak:
      return say("break;");
    case Kind::kReturn:
      return say(step.value ? "return " + spelling_->as(step.value, routine_->type.result()) + ";"
                            : "return;");
    case Kind::kChoice:
      return choice(step.body);
    case Kind::kBlock:
      if (!needs_braces(step)) return block(step.body);
      say("{");
      break;
    case Kind::kGuard:
      say(fmt::format("if (setjmp({}) == 0) {{", spelling_->jump_buffer(step.value)));
      break;
  }
  block(step.body);
  say("}");
}

}  // namespace lorimer::program

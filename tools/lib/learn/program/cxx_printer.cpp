#include "learn/program/cxx_printer.h"

#include "learn/program/native.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using facts::Way;
using facts::Yield;
using Hold = CxxSpelling::Hold;

bool is_object_pointer(const facts::Type& type) {
  return type.base.starts_with("struct ") && type.stars == "*";
}

bool is_taken_as_constant(const Expression& call, const std::string& argument, const Program& program) {
  const Routine* routine = find_routine(program, call.name);
  const auto place = std::ranges::find(call.operands, argument, &Expression::name) - call.operands.begin();
  return routine != nullptr && routine->type.parameters.at(place).type.constant;
}

}  // namespace

CxxPrinter::CxxPrinter(const Program& program, const facts::Facts& facts)
    : Printer(program, facts), cxx_(spell_with<CxxSpelling>()) {}

void CxxPrinter::preamble() {
  std::set<std::string> defined;
  for (const Routine& routine : program_.routines) {
    each_statement(routine.body, [&](const Statement& step) {
      const auto& classes = typing_.facts().cxx.value().classes;
      const auto known = step.variable ? classes.find(step.variable->type.base) : classes.end();
      if (known == classes.end() || known->second.definition.empty() || !defined.insert(known->first).second)
        return;
      for (const std::string& line : known->second.definition) say(line);
      say("");
    });
  }
  Printer::preamble();
}

std::string CxxPrinter::head(const Routine& routine) const {
  Strings list;
  for (facts::Variable parameter : routine.type.parameters) {
    if (is_object_pointer(parameter.type)) parameter.type.stars = "&";
    list.push_back(cxx_.declared(parameter.type, parameter.name));
  }
  return "static " +
         cxx_.declared(routine.type.result(), fmt::format("{}({})", routine.name, join(list, ", ")));
}

void CxxPrinter::body_of(const Routine& routine) {
  for (const facts::Variable& parameter : routine.type.parameters)
    cxx_.hold(parameter.name, is_object_pointer(parameter.type) ? Hold::kObject : Hold::kPointer);
  const facts::Cxx& cxx = typing_.facts().cxx.value();
  bool throws = &routine == program_.routines.data() && !cxx.exceptions.empty();
  each_expression(routine.body, [&](const Expression& part) {
    const facts::Native* native = native_of(part, typing_);
    throws |= native != nullptr && native->throws;
  });
  if (throws) say("try {");
  block(routine.body);
  if (throws) say("} " + handlers(cxx));
}

std::optional<CxxPrinter::Holding> CxxPrinter::holding_at(Steps steps) const {
  if (steps.size() < 2 || !steps[0].variable || steps[0].kind != Kind::kDeclare || steps[1].kind != Kind::kIf)
    return std::nullopt;
  const std::string& name = steps[0].variable->name;
  const Expression& test = steps[1].value;
  const facts::Native* native = native_of(steps[0].value, typing_);
  if (native == nullptr || test.name != "!=" || test.operands[0].name != name ||
      test.operands[1].name != "NULL")
    return std::nullopt;
  Steps body = steps[1].body;
  const facts::Native* last = body.empty() ? nullptr : native_of(body.back().value, typing_);
  const bool is_destroyed =
      last != nullptr && last->way == Way::kDestructor && contains(body.back().takes, name);
  // One that a call may take over stays a pointer.
  if (native->yield != Yield::kValue && contains(steps[1].makes, name) && !is_destroyed) return std::nullopt;
  return Holding{&steps[0], &steps[1], native, body.first(body.size() - (is_destroyed ? 1 : 0)),
                 is_destroyed};
}

const Expression* CxxPrinter::completed_by(const Statement& step) const {
  const bool is_test = step.kind == Kind::kIf && step.value.name == "!=";
  const facts::Native* native = is_test ? native_of(step.value.operands[0], typing_) : nullptr;
  return native != nullptr && native->completes() ? step.value.operands.data() : nullptr;
}

bool CxxPrinter::is_passed_on(const Holding& holding) const {
  const bool is_temporary =
      holding.native->yield == Yield::kObject && holding.native->way != Way::kConstructor;
  if ((holding.native->yield != Yield::kReference && !is_temporary) || holding.body.size() != 1 ||
      holding.test->accepts || holding.body[0].kind != Kind::kEvaluate || !holding.body[0].takes.empty())
    return false;
  const Expression& call = holding.body[0].value;
  const std::string& name = holding.declaration->variable.value().name;
  int mentions = 0;
  each_part(call, [&](const Expression& part) { mentions += part.name == name; });
  if (call.form != Form::kCall || mentions != 1) return false;
  if (find_routine(program_, call.name) != nullptr) {
    return std::ranges::all_of(call.operands,
                               [](const Expression& operand) { return operand.form == Form::kVariable; });
  }
  // A subclass converts by itself, but might choose another overload, or hide the method.
  const facts::Native* native = native_of(call, typing_);
  return holding.native->way == Way::kBase && native != nullptr && !native->overloaded &&
         !native->only_leads_on() && !(native->has_object() && call.operands[0].name == name);
}

bool CxxPrinter::leave_names(Steps steps) const {
  for (size_t index = 0; index < steps.size(); ++index) {
    const std::optional<Holding> holding = holding_at(steps.subspan(index));
    if (steps[index].kind == Kind::kDeclare &&
        !(holding && (holding->may_be_null() || holding->is_unused() || is_passed_on(*holding))))
      return true;
    if (completed_by(steps[index]) != nullptr && leave_names(steps[index].body)) return true;
  }
  return false;
}

bool CxxPrinter::need_scope(Steps later) const {
  bool needed = false;
  each_statement(later, [&](const Statement& step) { needed |= step.variable || !step.takes.empty(); });
  return needed;
}

bool CxxPrinter::needs_braces(const Statement& step) const {
  return leave_names(step.kind == Kind::kBlock ? Steps(step.body) : Steps(&step, 1));
}

std::string CxxPrinter::declaration_of(const Holding& holding) {
  const auto& [name, type, offset, bit_field] = holding.declaration->variable.value();
  const Expression& call = holding.declaration->value;
  const std::string named = cxx_.declared({type.base, type.constant}, "");
  const Yield yield = holding.native->yield;
  std::string text;
  if (holding.native->way == Way::kConstructor) {
    const Strings arguments = cxx_.arguments_of(call);
    const bool is_implied = typing_.signature(call.name)->function->header.empty();
    text = named + " " + name +
           (!arguments.empty() ? "(" + join(arguments, ", ") + ")"
            : is_implied       ? "{}"
                               : "");
  } else if (yield == Yield::kValue && holding.is_owned) {
    text = fmt::format("std::unique_ptr<{}> {}{{{}}}", named, name, cxx_.invoked(call));
  } else {
    const std::string lead = holding.native->way == Way::kBase ? named + " &"
                             : yield == Yield::kReference      ? "auto &"
                             : yield == Yield::kValue          ? "auto *"
                                                               : "auto ";
    text = fmt::format("{}{} = {}", lead, name, cxx_.invoked(call));
  }
  cxx_.hold(name, yield == Yield::kValue      ? (holding.is_owned ? Hold::kSmartPointer : Hold::kPointer)
                  : yield == Yield::kOptional ? Hold::kOptional
                  : yield >= Yield::kUnique   ? Hold::kSmartPointer
                                              : Hold::kObject);
  scope_.add(name, type);
  return text;
}

/// A function that releases what the test made must run after an exception too.
void CxxPrinter::print_body(const Statement& test, Steps body) {
  const bool outer = std::exchange(after_success_, after_success_ || test.accepts);
  if (!body.empty() && !body.back().takes.empty() && body.back().takes == test.makes &&
      !typing_.facts().cxx.value().exceptions.empty()) {
    say(fmt::format("auto {} = fuzz_finally([&] {{ {}; }});", made_up("release"),
                    cxx_.discarded(body.back().value)));
    body = body.first(body.size() - 1);
  }
  block(body);
  after_success_ = outer;
}

void CxxPrinter::print_holding(const Holding& holding, Steps later) {
  const size_t outer = scope_.variables().size();
  const Statements& otherwise = holding.test->otherwise;
  if (holding.is_unused()) {
    if (!holding.native->only_leads_on())
      say((holding.is_owned && holding.native->yield == Yield::kValue ? "delete " : "") +
          cxx_.invoked(holding.declaration->value) + ";");
  } else if (is_passed_on(holding)) {
    const facts::Variable& unnamed = holding.declaration->variable.value();
    std::string value = cxx_.invoked(holding.declaration->value);
    if (holding.native->yield == Yield::kObject &&
        !is_taken_as_constant(holding.body[0].value, unnamed.name, program_))
      value = fmt::format("fuzz_lvalue({})", value);
    cxx_.hold(unnamed.name, Hold::kObject);
    scope_.add(unnamed.name, unnamed.type);
    say(facts::rename_identifiers(cxx_.discarded(holding.body[0].value), {{unnamed.name, value}}) + ";");
  } else if (holding.may_be_null()) {
    say(fmt::format("if ({}) {{", declaration_of(holding)));
    print_body(*holding.test, holding.body);
    if (!otherwise.empty()) say("} else {");
    block(otherwise);
    close_condition();
  } else {
    const bool is_scoped = need_scope(later);
    if (is_scoped) say("{");
    say(declaration_of(holding) + ";");
    print_body(*holding.test, holding.body);
    if (is_scoped) say("}");
  }
  scope_.leave(outer);
}

bool CxxPrinter::print_range_loop(const Statement& loop) {
  const std::optional<Holding> holding = loop.kind == Kind::kLoop ? holding_at(loop.body) : std::nullopt;
  if (!holding || holding->native->way != Way::kItem) return false;
  const facts::Variable& item = holding->declaration->variable.value();
  say(fmt::format("for (auto &&{} : {}) {{", item.name,
                  cxx_.object(holding->declaration->value.operands[0])));
  cxx_.hold(item.name, Hold::kObject);
  scope_.add(item.name, item.type);
  turn(holding->body);
  scope_.leave(scope_.variables().size() - 1);
  say("}");
  return true;
}

size_t CxxPrinter::first_of(Steps steps) {
  const Statement& step = steps[0];
  if (const std::optional<Holding> holding = holding_at(steps)) {
    print_holding(*holding, steps.subspan(2));
    return 2;
  }
  if (const Expression* call = completed_by(step)) {
    const bool is_scoped = leave_names(step.body) && need_scope(steps.subspan(1));
    say(cxx_.discarded(*call) + ";");
    if (is_scoped) say("{");
    print_body(step, step.body);
    if (is_scoped) say("}");
    return 1;
  }
  const facts::Native* native = native_of(step.value, typing_);
  if (print_range_loop(step) ||
      (step.kind == Kind::kEvaluate && native != nullptr && native->only_leads_on()))
    return 1;
  const size_t printed = Printer::first_of(steps);
  if (step.kind == Kind::kDeclare && step.variable) cxx_.hold(step.variable->name, Hold::kPointer);
  return printed;
}

}  // namespace lorimer::program

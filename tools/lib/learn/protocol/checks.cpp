#include "learn/protocol/checks.h"

#include "base/cxx_names.h"
#include "learn/program/walk.h"
#include "learn/protocol/answers.h"

namespace lorimer::protocol {
namespace {

using namespace program;

/// Whatever an encoder makes of so much fits in the room that it is given.
constexpr long kLongestChecked = 4096;

Routine routine_named(const std::string& name, Statements body) {
  return {
      name, {.base = "void", .function = true, .parameters = {{"input", {"FuzzBytes"}}}}, std::move(body)};
}

void merge(Program& whole, const Program& part) {
  append(whole.routines, part.routines);
  for (const facts::Variable& shared : part.shared) {
    if (std::ranges::count(whole.shared, shared.name, &facts::Variable::name) == 0)
      whole.shared.push_back(shared);
  }
}

/// Where the result counts the answer, any count is a success. Nothing else may have put that test to use.
contracts::Contracts with_counts_as_tests(const contracts::Api& api, const Question& question) {
  contracts::Contracts all = *question.contracts;
  for (const Answer& answer : question.answers) {
    if (answer.block.empty() || answer.count != Answer::kResult) continue;
    const Expression result = variable(Answer::kResult);
    const Expression count = api.shape(api.function(answer.function).result).is_signed
                                 ? result
                                 : Expression{Form::kCast, "", {result}, 0, facts::Type{"long"}};
    const auto is_repeated = [&](const Step& step) {
      return step.repeats && step.function == answer.function;
    };
    if (question.protocol.endings.empty() || std::ranges::none_of(question.protocol.endings[0], is_repeated))
      all.at(answer.function).success.adopt({.value = apply(count, ">=", number(0))});
  }
  return all;
}

/// Adds the question's routines, under names that begin with `name`.
void add_question(const contracts::Api& api, const Question& question, const std::string& name,
                  Program& whole) {
  const Focus focus = {.answers = question.answers};
  Program part = compose(api, with_counts_as_tests(api, question), question.protocol, &focus);
  std::map<std::string, std::string> names;
  for (Routine& routine : part.routines) {
    const bool is_first = names.empty();
    routine.name = names[std::string(routine.name)] = is_first ? name : name + "_" + routine.name;
  }
  for (Routine& routine : part.routines) {
    each_statement(routine.body, [](Statement& statement) {
      statement.accepts = false;
      statement.optional.clear();
    });
    each_expression(routine.body, [&](Expression& one) {
      if (names_function(one) && names.contains(one.name)) one.name = names.at(one.name);
    });
  }
  merge(whole, part);
}

bool takes_text(const Question& question) {
  return std::ranges::any_of(
      question.contracts->at(question.protocol.isf).standing(contracts::Shape::kInput),
      [](const contracts::Hypothesis* input) { return input->document && input->length.empty(); });
}

/// A string grows, so that no answer is cut short.
bool fills_a_string(const Question& question) {
  return question.answers.size() == 1 && question.answers[0].block == kFilledString;
}

/// Asks, and goes on with `rest` if there is a whole answer.
Statements asking(const std::string& name, const Question& question, bool may_be_empty, Statements rest,
                  bool any_length = false) {
  const Expression input = variable("input"), answer = variable("answer");
  Statements all;
  if (!any_length)
    all.push_back(when(apply(field(input, "size"), ">", number(kLongestChecked)), {{Kind::kReturn}}));
  if (takes_text(question)) all.push_back(assign(input, call("fuzz_up_to_zero", {input})));
  const Expression is_there = may_be_empty ? apply(field(answer, "data"), "!=", null())
                                           : apply(field(answer, "size"), ">", number(0));
  const Expression is_whole = apply(field(answer, "size"), "<", number(1 << 14, "FUZZ_LONGEST_ANSWER"));
  append(all, {evaluate(call(name, {input})), declare(answer.name, {"FuzzBytes"}, call("fuzz_answer")),
               when(apply(is_there, "&&", is_whole), std::move(rest))});
  all.back().accepts = true;
  return all;
}

}  // namespace

Check compose_check(const contracts::Api& api, Promise promise, const Question& first,
                    const Question& second) {
  const Expression input = variable("input"), answer = variable("answer");
  const std::string isf = plain_name(first.protocol.isf);
  Check check = {.program = {.routines = {routine_named(kCheck, {})}}};
  std::string name;
  Statements again;
  if (promise == Promise::kRoundTrip) {
    name = "fuzz_encode";
    check.otherwise =
        fmt::format("{} does not give back what {} was given", plain_name(second.protocol.isf), isf);
    again = {evaluate(call("fuzz_decode", {answer}))};
    add_question(api, second, "fuzz_decode", check.program);
  } else if (promise == Promise::kRewriting) {
    name = "fuzz_rewrite";
    check.otherwise = fmt::format("what {} wrote changes when {} reads it back",
                                  plain_name(first.answers.at(0).function), isf);
    again = {evaluate(call(name, {answer}))};
  } else {
    name = "fuzz_feed";
    check.otherwise = fmt::format("{} answers otherwise in pieces than at once", isf);
    again = {assign(variable("fuzz_in_pieces"), number(1)), evaluate(call(name, {input}))};
  }
  add_question(api, first, name, check.program);
  again.push_back(evaluate(
      call("fuzz_expect", {promise == Promise::kRoundTrip ? input : answer, text(check.otherwise)})));
  check.program.routines[0].body =
      asking(name, first, promise == Promise::kPieces, again,
             promise == Promise::kRoundTrip && fills_a_string(first) && fills_a_string(second));
  return check;
}

Program compose_hearing(const contracts::Api& api, const Question& question) {
  Statements notes;
  for (const char* bytes : {"answer", "input"})
    notes.push_back(evaluate(call("fuzz_note", {call("fuzz_digest", {variable(bytes)})})));
  Program program = {.routines = {routine_named("fuzz_run", asking("fuzz_ask", question, true, notes))}};
  add_question(api, question, "fuzz_ask", program);
  return program;
}

Program program_of(const Check& check) {
  Program program = check.program;
  program.routines[0].name = "fuzz_run";
  return program;
}

Program with_check(Program program, Check check) {
  check.program.routines[0].body.back().accepts = false;
  program.routines[0].body.push_back(evaluate(call(kCheck, {variable("input")})));
  merge(program, check.program);
  return program;
}

}  // namespace lorimer::protocol

#include "learn/contracts/outcomes.h"

#include "base/regex.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {
namespace {

using program::apply;
using program::number;
using program::variable;

Expressions known_results(const Api& api, const facts::Function& function) {
  Strings names = function.returns.constants;
  if (const auto listed = api.facts.types.enums.find(api.shape(function.result).name);
      listed != api.facts.types.enums.end())
    append(names, listed->second);
  Expressions values;
  for (const std::string& name : names) {
    if (const Expression value = constant_in(api, name)) values.push_back(value);
  }
  std::ranges::stable_sort(values, {}, [](const Expression& value) { return value.name.empty(); });
  return values;
}

bool is_named_success(const Expression& value) {
  const std::string name = replace_all(replace_all(value.name, "NO_ERR", "NOERR"), "NoErr", "Noerr");
  return !name.empty() && says(words_of(name).back(), "success");
}

/// Where the results are codes of one family, none is negative, and the family has a zero for success: that
/// one. The sign of such a result tells nothing.
Expression success_among_codes(const Api& api, const Expressions& results) {
  const auto is_code = [](const Expression& one) { return !one.name.empty() && one.number > 0; };
  if (std::ranges::count_if(results, is_code) < 2 ||
      std::ranges::any_of(results, [](const Expression& one) { return one.number < 0; }))
    return {};
  const std::string& code = std::ranges::find_if(results, is_code)->name;
  for (const auto& [name, value] : api.facts.constants) {
    const size_t last_word = name.rfind('_') + 1;
    if (value == 0 && last_word > 0 && code.starts_with(name.substr(0, last_word)) &&
        is_named_success(number(0, name)))
      return number(0, name);
  }
  return {};
}

}  // namespace

bool passes(const Expression& test, long result) {
  if (!test) return true;
  const long other = test.operands[1].number;
  return test.name == "=="   ? result == other
         : test.name == "!=" ? result != other
         : test.name == ">"  ? result > other
                             : result >= other;
}

bool is_belied(const Api& api, const facts::Function& function, const Expression& test) {
  const std::vector<traces::Call>& calls = api.usage.calls(function.name);
  return api.shape(function.result).is_number() && !calls.empty() &&
         std::ranges::none_of(calls,
                              [&](const traces::Call& call) { return passes(test, call.result.number); });
}

double support_for(const Api& api, const facts::Function& function, const Expression& test) {
  double support = 0;
  const std::vector<traces::Call>& calls = api.usage.calls(function.name);
  for (const traces::Call& call : calls) support += passes(test, call.result.number) ? 1.0 / calls.size() : 0;
  const Expressions results = known_results(api, function);
  const std::optional<long> last = api.facts.value_of(function.final_return);
  if (last && passes(test, *last) && *last >= 0) support += 0.8;
  if (const auto named = std::ranges::find_if(results, is_named_success);
      named != results.end() && passes(test, named->number))
    support += 0.6;
  const auto fails = [&](const Expression& value) { return !passes(test, value.number); };
  if (std::ranges::none_of(results, fails)) support -= results.size() > 1 ? 1 : 0.1;
  if (std::ranges::any_of(results, [&](const auto& value) { return value.number < 0 && !fails(value); }))
    support -= 0.5;
  return support;
}

Hypotheses successes_for(const Api& api, const facts::Function& function) {
  const facts::Shape shape = api.shape(function.result);
  const Hypothesis untold = choice({}, Source::kGuess, "its result does not tell");
  if (shape.pointers > 0)
    return {choice(apply(variable("$"), "!=", program::null()), Source::kDeclaration, "not NULL"), untold};
  if (!shape.is_number()) return {untold};
  if (function.result.base == "_Bool")
    return {choice(apply(variable("$"), "!=", number(0)), Source::kDeclaration, "it is true"), untold};
  const Expressions results = known_results(api, function);
  const auto equals = [&](long value) {
    const auto named = std::ranges::find(results, value, &Expression::number);
    return apply(variable("$"), "==", named == results.end() ? number(value) : *named);
  };
  if (const auto named = std::ranges::find_if(results, is_named_success);
      function.native && named != results.end())
    return {choice(equals(named->number), Source::kDeclaration, "its type has a name for that"), untold};
  // In C, errors in an unsigned size are its highest values.
  const bool wide = api.facts.types.size_of(function.result) == 8 && !function.native;
  const Expression count =
      shape.is_signed || !wide
          ? variable("$")
          : Expression{program::Form::kCast, "", {variable("$")}, 0, facts::Type{"long"}};
  Expressions tests;
  if (const Expression success =
          shape.base == facts::Shape::kEnum ? Expression() : success_among_codes(api, results)) {
    tests.push_back(apply(variable("$"), "==", success));
  } else {
    if (shape.base != facts::Shape::kEnum && (shape.is_signed || wide))
      tests.push_back(apply(count, ">=", number(0)));
    tests.insert(function.returns.computed && results.size() < 3 ? tests.end() : tests.begin(), equals(0));
    if (std::ranges::count(results, 1, &Expression::number) > 0 &&
        (results.size() > 2 || !results[0].name.empty()))
      tests.push_back(equals(1));
    tests.push_back(apply(count, ">", number(0)));
  }
  for (const Expression& value : results) {
    const bool telling = is_named_success(value) || value.name == function.final_return ||
                         std::ranges::count(api.usage.calls(function.name), value.number,
                                            [](const auto& call) { return call.result.number; }) > 0;
    if (telling && value.number > 1 && tests.size() < 7) tests.push_back(equals(value.number));
  }
  std::ranges::stable_sort(tests, std::greater(),
                           [&](const Expression& test) { return support_for(api, function, test); });
  Hypotheses all;
  for (const Expression& test : tests)
    all.push_back(choice(test, api.usage.calls(function.name).empty() ? Source::kFlow : Source::kTrace,
                         "it fits the results"));
  all.push_back(untold);
  return all;
}

Expressions preconditions_of(const Api& api, const facts::Function& function) {
  static const std::regex simple =
      regex_of(R"(\(?(?:(\w+)\()?\$(\d+)\)?\s*(?:(==|!=|<=|>=|<|>)\s*(\w+))?\)?)");
  Expressions conditions;
  for (const std::string& assertion : function.assertions) {
    std::smatch match;
    if (!std::regex_match(assertion, match, simple) || std::stoul(match[2]) >= function.parameters.size())
      continue;
    const facts::Parameter& parameter = function.parameters[std::stoul(match[2])];
    const facts::Function* query = api.find(match[1]);
    const Expression other = match[3].matched ? constant_in(api, match[4]) : number(0);
    if (!other || (match[1].matched ? query == nullptr || query->parameters.size() != 1
                                    : !api.shape(parameter.type).is_number()))
      continue;
    const Expression argument = variable("$" + parameter.name);
    conditions.push_back(apply(query != nullptr ? program::call(query->name, {argument}) : argument,
                               match[3].matched ? match.str(3) : "!=", other));
  }
  return conditions;
}

Expression fatal_result_of(const Api& api, const facts::Function& function) {
  // A getter of the last error's severity may answer "fatal" although nothing has failed.
  if (only_reads(api, function) || !api.shape(function.result).is_number()) return {};
  for (const Expression& value : known_results(api, function)) {
    if (says(value.name, "fatal") && !says(value.name, "negation")) return value;
  }
  return {};
}

Expression ruinous_result_of(const Api& api, const facts::Function& function, const Expression& test) {
  const auto is_taken_apart = [&](const facts::Parameter& parameter) {
    return !api.kind_of(parameter.type).empty() && parameter.member_uses.contains(facts::Use::kFreed);
  };
  const auto is_untested = [](const facts::ClientCall* site) { return site->test.empty(); };
  if (function.returns.computed || !api.shape(function.result).is_number() ||
      std::ranges::none_of(function.parameters, is_taken_apart) ||
      std::ranges::any_of(api.usage.sites(function.name), is_untested))
    return {};
  Expressions failures = known_results(api, function);
  std::erase_if(failures, [&](const Expression& value) { return passes(test, value.number); });
  return failures.size() == 1 ? failures[0] : Expression();
}

}  // namespace lorimer::contracts

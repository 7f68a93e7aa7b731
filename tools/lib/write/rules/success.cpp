#include "write/rules/success.h"

#include "learn/flow/names.h"

namespace lorimer::rules {
namespace {

using facts::Function;
using facts::Shape;
using flow::Part;

std::set<long> values_of(const facts::Facts& facts, const Function& function) {
  std::set<long> values;
  for (const std::string& constant : function.returns.constants) {
    if (const std::optional<long> value = facts.value_of(constant)) values.insert(*value);
  }
  return values;
}

/// A function that tells the errors among the results of its family, such as `lib_is_error`.
std::string error_predicate(const flow::Api& api, const Function& function) {
  const Strings ours = flow::words_of(function.name);
  const Shape result = api.shape(function.result);
  for (const Function& other : api.facts.functions) {
    if (other.parameters.size() != 1 || !has_text(replace_all(lower(other.name), "_", ""), "iserror"))
      continue;
    const Shape taken = api.shape(other.parameters[0].type);
    const Strings theirs = flow::words_of(other.name);
    if (taken.is(Shape::kInteger) && taken.is_signed == result.is_signed && &other != &function &&
        flow::shared_start(ours, theirs) + 2 >= theirs.size())
      return other.name;
  }
  return "";
}

/// Whether it writes bytes, and only its result can say how many.
bool leaves_length_untold(const flow::Label& label) {
  const flow::Slot* output = label.first(Part::kOutput);
  return output != nullptr && output->room.empty() &&
         std::ranges::none_of(label.parameters, [&](const flow::Slot& slot) {
           return slot.part == Part::kLengthInOut && slot.partner == output->name;
         });
}

Strings named_results(const flow::Api& api, const Function& function) {
  Strings constants = function.returns.constants;
  if (const auto known = api.facts.types.enums.find(api.shape(function.result).name);
      known != api.facts.types.enums.end())
    append(constants, known->second);
  return constants;
}

/// A comparison with the constants whose names speak of success.
std::string named_success(const flow::Api& api, const Function& function, const flow::Label& label) {
  const Strings constants = named_results(api, function);
  const auto named = [&](std::string_view vocabulary) {
    Strings tests;
    for (const std::string& name : constants) {
      const Strings words = flow::words_of(replace_all(name, "NO_ERR", "NOERR"));
      if (!words.empty() && contains(split(vocabulary), words.back())) add_once(tests, "$ == " + name);
    }
    return tests;
  };
  if (const Strings rows = named("row"); !rows.empty() && flow::has_word(function.name, "step next fetch"))
    return rows[0];
  Strings tests = named("ok okay success succeeded noerror noerr");
  if (tests.empty()) return "";
  tests.resize(1);
  append(tests, named(label.stream ? "end" : "warn warning more"));
  return join(tests, " || ");
}

}  // namespace

bool one_means_success(const facts::Facts& facts) {
  int balance = 0;
  for (const Function& function : facts.functions) {
    const std::optional<long> last = facts.value_of(function.final_return);
    if (last && function.result.stars.empty() && values_of(facts, function).size() > 1)
      balance += *last == 1 ? 1 : -1;
  }
  return balance >= 0;
}

std::string fatal_result_of(const flow::Api& api, const Function& function) {
  const Shape result = api.shape(function.result);
  // A getter of the last error's severity may answer "fatal" although nothing has failed.
  if (result.pointers > 0 || !result.is_number() || flow::has_word(function.name, "error errno severity"))
    return "";
  for (const std::string& name : named_results(api, function)) {
    if (flow::has_word(name, "fatal unrecoverable") && !flow::has_word(name, "non not") &&
        api.facts.constants.contains(name))
      return name;
  }
  return "";
}

std::string success_of(const flow::Api& api, const Function& function, const flow::Label& label) {
  const Shape result = api.shape(function.result);
  if (result.pointers > 0) return "$ != NULL";
  if (!result.is_number()) return "";
  if (const std::string predicate = error_predicate(api, function); !predicate.empty())
    return "!" + predicate + "($)";

  if (label.first(Part::kRows) != nullptr) return "$ > 0";

  const bool computed = function.returns.computed;
  std::string named = named_success(api, function, label);
  const std::set<long> values = values_of(api.facts, function);
  const std::optional<long> last = api.facts.value_of(function.final_return);
  const bool may_count = computed || (named.empty() && last != 0 && (values.empty() || *values.begin() >= 0));
  if (result.base != Shape::kEnum && may_count && leaves_length_untold(label)) return "$ > 0";
  if (!named.empty()) return named;
  if (has_text(lower(function.result.base), "bool")) return "$";

  if (values == std::set<long>{0, 1}) {
    if (last ? *last == 1 : one_means_success(api.facts)) return "$ != 0";
    return "$ == 0";
  }
  if (last && values.size() > 1 && *last >= 0 && !computed) return "$ == " + function.final_return;
  if (!values.empty() && *values.begin() < 0) return "$ >= 0";
  return last && *last == 0 && values.size() > 1 ? "$ == 0" : "";
}

}  // namespace lorimer::rules

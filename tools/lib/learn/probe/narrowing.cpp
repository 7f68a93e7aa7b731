#include "learn/probe/narrowing.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Expression;
using contracts::Expressions;
using contracts::Hypothesis;
using program::Form;

constexpr size_t kMostValuesTried = 48;
constexpr size_t kMostValuesOfAProperty = 12;

void list_values(const Expression& value, Expressions& values) {
  for (const Expression& operand : value.operands)
    is_list(operand) ? list_values(operand, values) : values.push_back(operand);
}

void erase_value(Expression& list, const Expression& value) {
  std::erase_if(list.operands, [&](Expression& operand) {
    if (is_list(operand)) erase_value(operand, value);
    return is_list(operand)
               ? operand.operands.empty()
               : operand.form == value.form && operand.name == value.name && operand.number == value.number;
  });
}

std::string spelling_of(const Expression& value) {
  return value.name.empty() ? std::to_string(value.number) : value.name;
}

/// The few numbers that a choice can come to. None if it is anything else, or too wide.
Expressions numbers_in(const Expression& value) {
  Expressions numbers;
  if (value.form == Form::kOneOf) list_values(value, numbers);
  if (value.name == "fuzz_number") {
    for (long number = value.operands[1].number; number <= value.operands[2].number; ++number)
      numbers.push_back(program::number(number));
  }
  const bool plain = std::ranges::count(numbers, Form::kNumber, &Expression::form) == std::ssize(numbers);
  return plain && numbers.size() <= kMostValuesOfAProperty ? numbers : Expressions();
}

/// Those of the values with which nothing fails.
Expressions holding(Claim& claim, Expressions values, const std::function<bool()>& fails) {
  Expression& standing = claim.hypotheses[claim.chosen].value;
  const Expression whole = standing;
  std::erase_if(values, [&](const Expression& value) {
    standing = value;
    return fails();
  });
  standing = whole;
  return values;
}

}  // namespace

bool is_list(const Expression& value) {
  return value.form == Form::kOneOf || value.form == Form::kAnyOf;
}

std::optional<Hypothesis> without_failing_values(Bench& bench, const std::string& function, size_t position,
                                                 const std::function<bool()>& fails) {
  const std::vector<facts::Parameter>& declared = bench.api.function(function).parameters;
  std::vector<Claim>& claims = bench.contracts.at(function).parameters;
  Claim& claim = claims[position];
  Hypothesis narrowed = *claim;
  Expressions values;
  list_values(claim->value, values);
  if (values.size() > kMostValuesTried) return std::nullopt;
  const bool selects = position + 2 == claims.size() && claim->value.form == Form::kOneOf &&
                       claim->parts.empty() && claims.back()->shape == contracts::Shape::kChoice;
  const Expressions settings = selects ? numbers_in(claims.back()->value) : Expressions();
  Hypothesis paired = {.value = claims.back()->value, .name = declared.back().name};
  Strings failing;
  Strings particular;
  Expression& standing = claim.hypotheses[claim.chosen].value;
  const Expression whole = standing;
  for (const Expression& value : values) {
    standing = value;
    if (!fails()) continue;
    const Expressions suiting = holding(claims.back(), settings, fails);
    (suiting.empty() ? failing : particular).push_back(spelling_of(value));
    if (suiting.empty()) {
      erase_value(narrowed.value, value);
    } else {
      const Expression is_it = program::apply(program::variable("$" + declared[position].name), "==", value);
      paired.value = {Form::kOperator, "?:", {is_it, contracts::one_of(suiting), paired.value}};
    }
  }
  standing = whole;
  if ((failing.empty() && particular.empty()) || failing.size() == values.size()) return std::nullopt;
  narrowed.source = contracts::Source::kExperiment;
  if (!failing.empty()) narrowed.evidence += "; it fails with " + join(failing, ", ");
  if (!particular.empty()) {
    narrowed.evidence +=
        fmt::format("; only some values of `{}` suit {}", paired.name, join(particular, ", "));
    narrowed.parts = {paired};
  }
  return narrowed;
}

bool rule_out_side_effects(Bench& bench, const Protocol& protocol, const std::string& document) {
  Protocol path = protocol;
  path.options.clear();
  Strings called;
  const auto acts_outside = [&] {
    const Reading reading = bench.read(path, nullptr, {input_of(document)}, {.budget = kSecond / 5});
    if (reading.runs.empty()) return false;
    for (const executor::Called& call : reading.runs[0].calls) add_once(called, call.function);
    return reading.runs[0].fault && reading.runs[0].fault->cause == executor::Cause::kSideEffect;
  };
  if (acts_outside()) return false;
  bool any = false;
  for (const std::string& function : Strings(called)) {
    if (!bench.contracts.contains(function)) continue;
    std::vector<Claim>& claims = bench.contracts.at(function).parameters;
    for (Claim& claim : claims) {
      if (claim->shape != contracts::Shape::kChoice || !is_list(claim->value)) continue;
      const auto narrowed = without_failing_values(bench, function, &claim - claims.data(), acts_outside);
      if (narrowed) claim.adopt(*narrowed);
      any |= narrowed.has_value();
    }
  }
  return any;
}

}  // namespace lorimer::probe

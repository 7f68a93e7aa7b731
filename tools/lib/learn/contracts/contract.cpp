#include "learn/contracts/contract.h"

namespace lorimer::contracts {
namespace {

using program::Form;

bool same(const Expression& left, const Expression& right) {
  if (left.form == Form::kNumber && right.form == Form::kNumber) return left.number == right.number;
  return left.form == right.form && left.name == right.name &&
         std::ranges::equal(left.operands, right.operands, same);
}

}  // namespace

void Claim::adopt(Hypothesis learnt) {
  learnt.source = Source::kExperiment;
  hypotheses.insert(hypotheses.begin() + chosen, std::move(learnt));
}

std::vector<const Hypothesis*> Contract::standing(Shape shape) const {
  std::vector<const Hypothesis*> found;
  if (result->shape == shape) found.push_back(&*result);
  for (const Claim& claim : parameters) {
    if (claim->shape == shape) found.push_back(&*claim);
  }
  return found;
}

bool Contract::takes_data() const {
  if (std::ranges::any_of(parameters, [](const Claim& claim) { return !claim->fixed.empty(); })) return false;
  const auto reads_file = [&](const Opening& opening) {
    const Hypothesis& instead = *parameters[opening.parameter];
    const bool in_memory = instead.value.form == Form::kText && instead.value.name != "/dev/null";
    const bool may_write =
        (opening.claim->shape == Shape::kPath || !opening.claim->sure) && standing(Shape::kProduct).empty();
    const bool is_reader =
        opening.claim->shape == Shape::kStructure && opening.claim->parts[0].shape == Shape::kCallback;
    return opening.claim->shape != Shape::kInput && opening.claim->shape != Shape::kHandle &&
           (opening.claim->shape != Shape::kStructure || is_reader) && !in_memory && !may_write &&
           !instead.is_null() && instead.value.name != "fuzz_data";
  };
  return std::ranges::any_of(openings, reads_file) || std::ranges::any_of(parameters, [](const Claim& claim) {
           return claim->shape == Shape::kInput || mentions(usual(claim->value), "fuzz_second");
         });
}

bool Contract::guesses_length() const {
  return std::ranges::any_of(parameters,
                             [](const Claim& claim) { return !claim->length.empty() && !claim->sure; });
}

std::vector<size_t> Contract::chosen() const {
  std::vector<size_t> all = {result.chosen};
  for (const Claim& claim : parameters) all.push_back(claim.chosen);
  return all;
}

bool Contract::makes(const std::string& kind) const {
  return std::ranges::count(standing(Shape::kProduct), kind, &Hypothesis::kind) > 0;
}

bool Contract::takes(const std::string& kind) const {
  return std::ranges::count(standing(Shape::kHandle), kind, &Hypothesis::kind) > 0;
}

Expression substituted(Expression expression, const std::function<Expression(const std::string&)>& meaning) {
  if (expression.form == Form::kVariable && has_text("$@#", expression.name.substr(0, 1)))
    return meaning(expression.name);
  for (Expression& operand : expression.operands) operand = substituted(std::move(operand), meaning);
  return expression;
}

bool mentions(const Expression& expression, const std::string& name) {
  return (expression.form != Form::kText && expression.name == name) ||
         std::ranges::any_of(expression.operands, [&](const auto& inner) { return mentions(inner, name); });
}

Expression usual(Expression expression) {
  const std::string called = expression.form == Form::kCall ? expression.name : "";
  if (expression.form == Form::kOneOf || called == "fuzz_number" || called == "fuzz_reply")
    return usual(expression.operands[0]);
  if (expression.form == Form::kAnyOf || called == "fuzz_flag") return program::number(0);
  if (called == "fuzz_real" || called == "fuzz_any_real" || called == "fuzz_any_integer")
    return program::number(1);
  for (Expression& operand : expression.operands) operand = usual(std::move(operand));
  const bool is_known = expression.form == Form::kOperator && expression.name == "!" &&
                        expression.operands[0].form == Form::kNumber;
  return is_known ? program::number(expression.operands[0].number == 0 ? 1 : 0) : expression;
}

Expression one_of(const Expressions& values) {
  Expressions distinct;
  for (const Expression& value : values) {
    const auto known = std::ranges::find_if(distinct, [&](const auto& other) { return same(other, value); });
    if (known == distinct.end()) {
      distinct.push_back(value);
    } else if (known->name.empty()) {
      *known = value;
    }
  }
  return distinct.size() == 1 ? distinct[0] : Expression{Form::kOneOf, "", distinct};
}

}  // namespace lorimer::contracts

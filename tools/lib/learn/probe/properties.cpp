#include "learn/probe/properties.h"

#include "learn/contracts/choices.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Expression;
using contracts::Expressions;
using contracts::Place;
using program::Form;

constexpr size_t kFewestProperties = 3;
constexpr long kLargestPlainValue = 8;
constexpr size_t kDocumentsForAProperty = 2;
constexpr Work kWorkOfAValue = kSecond / 10;
constexpr size_t kMostMissesInARow = 3;
constexpr Work kBudgetForProperties = 4 * kSecond;

bool sets_properties(const contracts::Places& places, const contracts::Contract& contract) {
  return places.size() == 3 && places[0].is(facts::Use::kWritten) &&
         places[1].equal_to.size() >= kFewestProperties && places[2].shape.is(facts::Shape::kInteger) &&
         contract.parameters[0]->shape == contracts::Shape::kHandle &&
         contract.parameters[1].hypotheses[0].value.form == Form::kOneOf &&
         contract.parameters[1]->parts.empty() && contract.parameters[2]->shape == contracts::Shape::kChoice;
}

/// The constants that are named like the property, small numbers, and all other constants. No number recurs.
std::vector<Expressions> candidates_for(const contracts::Api& api, const Place& value,
                                        const Expression& property) {
  Expressions known = contracts::clients_numbers(api, value);
  for (const Strings& names : {value.equal_to, value.masked_with}) {
    for (const std::string& name : names) known.push_back(contracts::constant_in(api, name));
  }
  std::erase_if(known, [](const Expression& one) { return !one || contracts::says(one.name, "disruptive"); });
  const auto others = std::stable_partition(known.begin(), known.end(), [&](const Expression& one) {
    return contracts::likeness(one.name, property.name) > 1;
  });
  std::vector<Expressions> groups = {{known.begin(), others}, {}, {others, known.end()}};
  // Small numbers may all be refused up to a limit.
  groups[1] = {program::number(0), program::number(1)};
  for (const long bound : value.bounds) {
    if (bound > 1 && bound <= kLargestPlainValue) groups[1].push_back(program::number(bound));
  }
  for (long small = 2; small <= kLargestPlainValue; ++small) groups[1].push_back(program::number(small));
  std::set<long> seen;
  for (Expressions& group : groups)
    std::erase_if(group, [&](const Expression& one) { return !seen.insert(one.number).second; });
  return groups;
}

/// With the property standing.
Expressions suiting(Bench& bench, const Protocol& protocol, const std::string& function,
                    const std::vector<Expressions>& candidates) {
  Claim& claim = bench.contracts.at(function).parameters[2];
  Expression& standing = claim.hypotheses[claim.chosen].value;
  const Expression whole = standing;
  const protocol::Focus focus = {function};
  Strings inputs;
  for (const std::string& document : bench.documents) inputs.push_back(input_of(document));
  // Bred documents are those that differ from junk, which may itself be the valid one.
  inputs.resize(std::min(inputs.size(), kDocumentsForAProperty));
  inputs.push_back(input_of("junk"));
  Expressions kept;
  Edges reached;
  for (const Expressions& group : candidates) {
    for (size_t i = 0, misses = 0; i < group.size() && misses < kMostMissesInARow; ++i) {
      standing = group[i];
      const Reading reading =
          bench.read(protocol, &focus, inputs, {.budget = kWorkOfAValue / 8, .input = kWorkOfAValue});
      const bool gains =
          !reading.runs.empty() && !reading.runs.back().fault && fresh_among(reading.edges, reached) > 0;
      misses = gains ? 0 : misses + 1;
      if (!gains) continue;
      kept.push_back(group[i]);
      reached = united(reached, reading.edges);
    }
  }
  standing = whole;
  return kept;
}

}  // namespace

void fit_properties(Bench& bench, const Protocol& protocol, const std::string& function) {
  const contracts::Places places = bench.api.parameters_of(bench.api.function(function));
  contracts::Contract& contract = bench.contracts.at(function);
  if (!sets_properties(places, contract)) return;
  Claim& claim = contract.parameters[1];
  const Expression standing = claim->value;
  const Expressions all = claim.hypotheses[0].value.operands;
  const Work end = bench.spent + kBudgetForProperties;
  Expressions properties;
  Expression values;
  for (const Expression& property : all) {
    if (property.form != Form::kNumber || bench.spent > end) continue;
    claim.hypotheses[claim.chosen].value = property;
    const Expressions kept =
        suiting(bench, protocol, function, candidates_for(bench.api, places[2], property));
    if (kept.empty()) continue;
    properties.push_back(property);
    const Expression is_it = program::apply(program::variable("$" + places[1].name), "==", property);
    values = values ? Expression{Form::kOperator, "?:", {is_it, contracts::one_of(kept), values}}
                    : contracts::one_of(kept);
  }
  claim.hypotheses[claim.chosen].value = standing;
  if (properties.empty()) return;
  claim.adopt(
      {.evidence = fmt::format("names a property, with the values of `{}` that suit it", places[2].name),
       .value = contracts::one_of(properties),
       .parts = {{.value = values, .name = places[2].name}}});
}

}  // namespace lorimer::probe

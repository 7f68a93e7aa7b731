#include "ship/report/grounds.h"

#include "base/json.h"
#include "learn/contracts/contract.h"
#include "learn/program/print.h"

namespace lorimer::report {
namespace {

constexpr int kLastStage = 4;

/// The part of a stage's file that matters here.
struct Written {
  contracts::Contracts contracts;
  LORIMER_FIELDS(contracts)
};

std::vector<Ground> claims_of(const contracts::Contract& contract, const facts::Facts& facts) {
  std::vector<Ground> claims;
  const auto add = [&](const std::string& subject, const contracts::Claim& claim, const std::string& lead) {
    if (!claim->evidence.empty()) claims.push_back({subject, lead + claim->evidence, name_of(claim->source)});
  };
  const facts::Function* const function = facts.find(contract.function);
  for (size_t index = 0; index < contract.parameters.size(); ++index) {
    const bool named = function != nullptr && index < function->parameters.size() &&
                       !function->parameters[index].name.empty();
    add(named ? function->parameters[index].name : fmt::format("argument {}", index + 1),
        contract.parameters[index], "");
  }
  add("result", contract.result, "");
  if (contract.success->value) {
    const std::string test = replace_all(program::text_of(contract.success->value, facts), "$", "result");
    add("success", contract.success, fmt::format("`{}`: ", test));
  }
  return claims;
}

}  // namespace

std::vector<Grounds> grounds_of(const TripletWork& one, const Work& work) {
  const Path file = work.layout.harness(one.triplet.id).stage(kLastStage);
  if (one.description.author != harness::Author::kRules || one.result.edited || !fs::exists(file)) return {};
  contracts::Contracts contracts = load<Written>(file).contracts;
  std::vector<Grounds> all;
  for (const harness::Call& call : one.description.calls) {
    const auto contract = contracts.extract(call.function);
    if (!contract) continue;
    const std::vector<Ground> claims = claims_of(contract.mapped(), work.facts);
    if (!claims.empty()) all.push_back({call.function, claims});
  }
  return all;
}

}  // namespace lorimer::report

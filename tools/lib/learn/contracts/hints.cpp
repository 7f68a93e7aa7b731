#include "learn/contracts/hints.h"

namespace lorimer::contracts {
namespace {

Contract& contract_named(Contracts& contracts, const std::string& name) {
  const auto found = contracts.find(name);
  if (found == contracts.end() || is_accessor(name))
    throw Error("the recipe's hints name \"{}\", which is not a public function", name);
  return found->second;
}

void apply_ownership(const Api& api, Contracts& contracts, const std::string& key,
                     const std::string& wanted) {
  const size_t dot = key.find('.');
  Contract& contract = contract_named(contracts, key.substr(0, dot));
  const std::vector<facts::Parameter>& parameters = api.function(contract.function).parameters;
  const auto hands_out = [](const Claim& claim) {
    return claim->shape == Shape::kProduct || claim->shape == Shape::kBytes;
  };
  Claim* claim = &contract.result;
  if (dot != std::string::npos) {
    const auto named = std::ranges::find(parameters, key.substr(dot + 1), &facts::Parameter::name);
    if (named == parameters.end())
      throw Error("the recipe's hints name \"{}\", but {} has no such parameter", key, contract.function);
    claim = &contract.parameters[named - parameters.begin()];
  } else if (const auto out = std::ranges::find_if(contract.parameters, hands_out);
             !hands_out(*claim) && out != contract.parameters.end()) {
    claim = &*out;
  }
  const auto ownership = value_named<Ownership>(wanted);
  std::erase_if(claim->hypotheses, [&](const Hypothesis& one) {
    const bool changes_hands =
        one.shape == Shape::kProduct || one.shape == Shape::kBytes || one.shape == Shape::kHandle;
    return !changes_hands || (ownership == Ownership::kOwned ? !one.is_owned() : one.ownership != ownership);
  });
  if (claim->hypotheses.empty())
    throw Error("the recipe's hints call \"{}\" {}, but it is no object or memory that could be", key,
                wanted);
  for (Hypothesis& one : claim->hypotheses) one.source = Source::kHint;
}

}  // namespace

bool is_hinted_entry(const project::Hints& hints, const std::string& function) {
  return contains(hints.entries, function) ||
         (hints.roles.contains(function) && contains(hints.roles.at(function), "ISF"));
}

bool is_barred_entry(const project::Hints& hints, const std::string& function) {
  return hints.roles.contains(function) && !is_hinted_entry(hints, function);
}

void apply_hints(const Api& api, Contracts& contracts) {
  const project::Hints& hints = api.project.hints;
  Strings named = hints.exclude;
  append(named, hints.entries);
  for (const auto& [name, roles] : hints.roles) named.push_back(name);
  for (const std::string& name : named) {
    const Contract& contract = contract_named(contracts, name);
    if (!is_hinted_entry(hints, name)) continue;
    if (contains(hints.exclude, name))
      throw Error("the recipe's hints both exclude {} and make it a way in", name);
    if (contract.openings.empty())
      throw Error("the recipe's hints make {} a way in, but none of its parameters can carry a document",
                  name);
  }
  for (const auto& [key, ownership] : hints.ownership) apply_ownership(api, contracts, key, ownership);
}

}  // namespace lorimer::contracts

#include "learn/probe/eligibility.h"

#include "learn/contracts/lexicon.h"
#include "learn/contracts/proposal.h"
#include "learn/probe/futility.h"
#include "learn/probe/hosts.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

/// By the kind of an item, the other kinds that a range loop draws such items from.
std::multimap<std::string, std::string> containers_in(const contracts::Api& api) {
  std::multimap<std::string, std::string> containers;
  for (const facts::Function& function : api.facts.functions) {
    if (!contracts::is_walk(function)) continue;
    const std::string container = api.kind_of(function.parameters[0].type);
    if (container != api.kind_of(function.result))
      containers.emplace(api.kind_of(function.result), container);
  }
  return containers;
}

bool is_switch(const Bench& bench, const Contract& contract) {
  const facts::Function& function = bench.api.function(contract.function);
  return function.parameters.size() == 1 && bench.api.shape(function.parameters[0].type).is_number() &&
         bench.api.shape(function.result).is(facts::Shape::kVoid) && bench.api.reach(function.name) < 3;
}

/// No experiment shows that such a call ends its object, if it happens to free nothing.
bool tears_down(const Bench& bench, const facts::Function& function) {
  return function.parameters.size() == 1 && bench.api.shape(function.result).is(facts::Shape::kVoid) &&
         bench.api.reach(function.name) < 3 && contracts::says(function.name, "releasing");
}

/// An optional call gets a copy of the pointer, so the object's owner would keep the old one.
bool may_replace(const Bench& bench, const std::string& function, const std::string& kind) {
  const std::vector<facts::Parameter>& parameters = bench.api.function(function).parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Hypothesis& given = *bench.contracts.at(function).parameters[i];
    if (given.shape == Shape::kHandle && given.kind == kind && parameters[i].is(facts::Use::kWritten) &&
        bench.api.shape(parameters[i].type).pointers == 2 &&
        parameters[i].pointee_uses.contains(facts::Use::kFreed))
      return true;
  }
  return false;
}

}  // namespace

Eligibility::Eligibility(const Bench& bench, const Protocol& protocol)
    : bench_(bench),
      isf_(protocol.isf),
      releasers_(contracts::releasers_in(bench.api, bench.contracts)),
      containers_(containers_in(bench.api)),
      company_(bench),
      of_host_(kinds_of_host(bench, protocol)) {
  Protocol path = protocol;
  for (const protocol::Steps& ending : protocol.endings) {
    path.endings = {ending};
    append(tools_, tools_of(bench, path));
  }
}

/// A range loop may hold the object. Its container must not change, nor the iterator that it may lie in, as
/// where a call writes a result to it.
bool Eligibility::upsets_loop_over(const facts::Function& function, const std::string& kind) const {
  const auto [first, last] = containers_.equal_range(kind);
  return std::any_of(first, last, [&](const auto& entry) {
    return std::ranges::any_of(function.parameters, [&](const facts::Parameter& parameter) {
      const std::string changed =
          parameter.is(facts::Use::kWritten) ? bench_.api.kind_of(parameter.type) : "";
      return changed == entry.second || (changed == kind && &parameter != function.parameters.data());
    });
  });
}

Strings Eligibility::functions_of(const std::string& kind) const {
  Strings names;
  for (const auto& [name, contract] : bench_.contracts) {
    const facts::Function& function = bench_.api.function(name);
    const bool repeats_another =
        function.form == facts::Form::kMacro && bench_.contracts.contains(function.target);
    if (contract.excluded.empty() && !contract.way_in && name != isf_ && !releasers_.contains(name) &&
        !tears_down(bench_, function) && !repeats_another && !upsets_loop_over(function, kind) &&
        !touches(contract, of_host_) && !only_echoes(bench_.api, function) &&
        bench_.api.kind_of(function.result) != contracts::kJumpBuffer &&
        (kind.empty() ? is_switch(bench_, contract) : contract.takes(kind)))
      names.push_back(name);
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
    return bench_.api.reach(name) + (bench_.api.usage.is_used(name) ? 200 : 0);
  });
  return names;
}

std::string Eligibility::objection_to(const std::string& function, const std::string& kind,
                                      const Protocol& way_there) const {
  if (company_.is_foreign(function, way_there)) return "clients keep it to another sort of object";
  if (reads_no_document(bench_, way_there, function) || finds_source_spent(bench_, way_there, function))
    return "it is another way to read a document, and would get none";
  if (overwrites_the_document(bench_, way_there, function))
    return "it would put its own result in the document's place";
  if (builds_on_settings(bench_, way_there, function)) return "its object would hold nothing of the document";
  if (drives_a_tool(bench_.api, bench_.api.function(function), kind, tools_))
    return "its object only serves a step, which calls its methods in their order";
  if (may_replace(bench_, function, kind)) return "it may release its object, and put another in its place";
  return "";
}

}  // namespace lorimer::probe

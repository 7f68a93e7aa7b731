#include "learn/probe/futility.h"

#include "learn/contracts/natives.h"
#include "learn/probe/growth.h"
#include "learn/program/edit.h"
#include "learn/protocol/makers.h"

namespace lorimer::probe {
namespace {

using contracts::Hypothesis;
using contracts::Shape;

constexpr int kBranchesOfAParser = 100;

bool is_made_blank(const Bench& bench, const std::string& kind) {
  const Strings makers = protocol::makers_of(bench.api, bench.contracts, kind);
  return !makers.empty() && bench.api.function(makers[0]).native &&
         bench.contracts.at(makers[0]).parameters.empty();
}

}  // namespace

bool only_echoes(const contracts::Api& api, const facts::Function& function) {
  return !function.returns.parameters.empty() && function.parameters.size() == 1 &&
         api.shape(function.result).pointers > 0 && api.reach(function.name) == 0 &&
         contracts::only_reads(api, function);
}

bool overwrites_the_document(const Bench& bench, const Protocol& protocol, const std::string& function) {
  const facts::Function& known = bench.api.function(function);
  if (!known.native || !known.native->has_object() || !contracts::is_query(bench.api, known)) return false;
  const std::string own = bench.api.kind_of(known.parameters[0].type);
  const contracts::Contract& way_in = bench.contracts.at(protocol.isf);
  return !way_in.takes(own) && is_made_blank(bench, own) &&
         std::ranges::any_of(known.parameters, [&](const facts::Parameter& one) {
           const std::string kind = bench.api.kind_of(one.type);
           return one.is(facts::Use::kWritten) && !kind.empty() && kind != own &&
                  (way_in.takes(kind) || way_in.makes(kind));
         });
}

bool builds_on_settings(const Bench& bench, const Protocol& protocol, const std::string& function) {
  const facts::Function& known = bench.api.function(function);
  const std::vector<facts::Parameter>& given = bench.api.function(protocol.isf).parameters;
  const auto holds_settings = [&](const Hypothesis* object) {
    return std::ranges::any_of(given, [&](const facts::Parameter& one) {
      return bench.api.kind_of(one.type) == object->kind && !one.is(facts::Use::kWritten);
    });
  };
  return known.native && known.native->way == facts::Way::kConstructor &&
         std::ranges::all_of(bench.contracts.at(function).standing(Shape::kHandle), holds_settings);
}

Strings tools_of(const Bench& bench, const Protocol& path) {
  Strings kinds;
  if (!bench.api.facts.cxx) return kinds;
  const protocol::Focus pinned;
  const Strings steps = path.path();
  for (const std::string& name :
       program::called_functions(protocol::compose(bench.api, bench.contracts, path, &pinned))) {
    if (bench.contracts.contains(name) &&
        protocol::constructs_from_values(bench.api, bench.contracts.at(name)) && !contains(steps, name))
      add_once(kinds, bench.contracts.at(name).result->kind);
  }
  Strings of_document = kinds_on_path(bench.contracts, path, true);
  for (const std::string& step : steps) of_document.push_back(bench.contracts.at(step).result->kind);
  for (const std::string& own : of_document) {
    std::erase_if(kinds, [&](const std::string& kind) {
      return contains(contracts::with_bases(bench.api, kind), own) ||
             contains(contracts::with_bases(bench.api, own), kind);
    });
  }
  return kinds;
}

bool drives_a_tool(const contracts::Api& api, const facts::Function& function, const std::string& kind,
                   const Strings& tools) {
  const auto is_from_a_tool = [&](const facts::Function& maker) {
    return maker.native && maker.native->way == facts::Way::kMethod && maker.result.stars == "*" &&
           maker.native->yield == facts::Yield::kValue &&
           maker.result.base == function.parameters[0].type.base &&
           contains(tools, api.kind_of(maker.parameters[0].type));
  };
  if (function.native && function.native->has_object() && api.kind_of(function.parameters[0].type) != kind &&
      (contains(tools, kind) || std::ranges::any_of(api.facts.functions, is_from_a_tool)))
    return true;
  if (!function.native || function.native->way == facts::Way::kFunction || function.parameters.empty() ||
      !contains(tools, api.kind_of(function.parameters[0].type)))
    return false;
  return function.native->overloaded || contracts::is_query(api, function) ||
         !api.kind_of(function.result).empty() ||
         std::any_of(function.parameters.begin() + 1, function.parameters.end(),
                     [&](const facts::Parameter& one) { return !api.shape(one.type).is_number(); });
}

bool is_null_for_want(const contracts::Claim& claim) {
  return claim->is_null() && claim.hypotheses[0].shape == Shape::kHandle;
}

bool lacks_an_object(const Bench& bench, const std::string& function, const Strings& at_hand) {
  const contracts::Places places = bench.api.parameters_of(bench.api.function(function));
  Strings seen;
  for (size_t i = 0; i < places.size(); ++i) {
    const contracts::Claim& claim = bench.contracts.at(function).parameters[i];
    const Hypothesis& given = *claim;
    if (!places[i].shape.is_object()) continue;
    const bool is_clients =
        given.source == contracts::Source::kClient || given.source == contracts::Source::kTrace;
    // Tests also pass NULL to see it refused.
    const bool is_usual =
        !is_null_for_want(claim) && (is_clients || (given.is_null() && places[i].is_ever_null()));
    const bool is_fixed = given.shape == Shape::kChoice && given.value.form != program::Form::kOneOf &&
                          !is_usual &&
                          (places[i].is(facts::Use::kRead) || bench.api.facts.cxx || places[i].uses.empty());
    const bool is_made =
        given.shape == Shape::kHandle && (!contains(at_hand, given.kind) || contains(seen, given.kind));
    if (is_fixed || (is_made && !places[i].is(facts::Use::kWritten) && is_made_blank(bench, given.kind)))
      return true;
    seen.push_back(given.kind);
  }
  return false;
}

bool reads_no_document(const Bench& bench, const Protocol& protocol, const std::string& function) {
  const contracts::Contract& contract = bench.contracts.at(function);
  const auto is_blank_buffer = [&](const facts::Parameter& parameter) {
    return bench.api.shape(parameter.type).is(facts::Shape::kVoid, 1);
  };
  const facts::Function& known = bench.api.function(function);
  if (!known.native || contract.takes_data() || std::ranges::none_of(known.parameters, is_blank_buffer))
    return false;
  const contracts::CallGraph::Nodes own = bench.api.graph.reach({function});
  contracts::CallGraph::Nodes shared = bench.api.graph.reach({protocol.isf});
  const int of_way_in = bench.api.graph.branches(shared);
  std::erase_if(shared, [&](int node) { return !contains(own, node); });
  return of_way_in >= kBranchesOfAParser && 3 * bench.api.graph.branches(shared) >= 2 * of_way_in;
}

bool draws_on_source(const Bench& bench, const Protocol& protocol, const std::string& function) {
  const facts::Function& known = bench.api.function(function);
  const std::optional<facts::Native>& way_in = bench.api.function(protocol.isf).native;
  if (!way_in || way_in->way != facts::Way::kConstructor || !known.native || known.native->has_object() ||
      known.native->way == facts::Way::kConstructor || known.parameters.empty() ||
      !known.parameters[0].is(facts::Use::kWritten))
    return false;
  const std::string kind = bench.api.kind_of(known.parameters[0].type);
  const std::string& kept = bench.contracts.at(protocol.isf).result->kind;
  return kind == kept || std::ranges::any_of(bench.contracts, [&](const auto& entry) {
           return entry.second.takes(kept) && entry.second.makes(kind) &&
                  contracts::is_conversion(bench.api.function(entry.first));
         });
}

bool finds_source_spent(const Bench& bench, const Protocol& protocol, const std::string& function) {
  return protocol.deferred && draws_on_source(bench, protocol, function) &&
         std::ranges::any_of(protocol.path(), [&](const std::string& step) {
           return step != function && draws_on_source(bench, protocol, step);
         });
}

}  // namespace lorimer::probe

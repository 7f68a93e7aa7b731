#include "learn/probe/futility.h"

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

bool lacks_an_object(const Bench& bench, const std::string& function, const Strings& at_hand) {
  const contracts::Places places = bench.api.parameters_of(bench.api.function(function));
  Strings seen;
  for (size_t i = 0; i < places.size(); ++i) {
    const Hypothesis& given = *bench.contracts.at(function).parameters[i];
    if (!places[i].shape.is_object()) continue;
    const bool is_clients =
        given.source == contracts::Source::kClient || given.source == contracts::Source::kTrace;
    const bool is_fixed = given.shape == Shape::kChoice && given.value.form != program::Form::kOneOf &&
                          !is_clients && !places[i].is_ever_null() &&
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
                  bench.api.function(entry.first).native.value_or(facts::Native()).way == facts::Way::kBase;
         });
}

bool finds_source_spent(const Bench& bench, const Protocol& protocol, const std::string& function) {
  return protocol.deferred && draws_on_source(bench, protocol, function) &&
         std::ranges::any_of(protocol.path(), [&](const std::string& step) {
           return step != function && draws_on_source(bench, protocol, step);
         });
}

}  // namespace lorimer::probe

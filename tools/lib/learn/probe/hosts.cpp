#include "learn/probe/hosts.h"

#include "learn/contracts/natives.h"

namespace lorimer::probe {
namespace {

using contracts::Shape;

constexpr size_t kLongestLiteral = 400;

/// Empty unless it is a method.
std::string class_of(const contracts::Api& api, const Way& way) {
  const facts::Function& function = api.function(way.function);
  return function.native && function.native->has_object() ? api.kind_of(function.parameters[0].type) : "";
}

/// Empty if the one is no direct subclass of the other.
std::string conversion(const contracts::Api& api, const std::string& from, const std::string& to) {
  const auto found = std::ranges::find_if(api.facts.functions, [&](const facts::Function& one) {
    return contracts::is_conversion(one) && api.kind_of(one.parameters[0].type) == from &&
           api.kind_of(one.result) == to;
  });
  return found == api.facts.functions.end() ? "" : found->name;
}

bool fills_its_object(const contracts::Api& api, const Way& way) {
  if (!way.obstacle.empty() || way.protocol.deferred || !way.protocol.preparation.empty() ||
      contracts::is_query(api, api.function(way.function)))
    return false;
  return std::ranges::any_of(way.contracts.at(way.function).standing(Shape::kInput),
                             &contracts::Hypothesis::document);
}

}  // namespace

const Way* host_of(const contracts::Api& api, const Way& way, const std::vector<Way>& ways) {
  const std::string kind = class_of(api, way);
  if (kind.empty() || !way.obstacle.empty() || !way.protocol.preparation.empty() ||
      !contracts::is_query(api, api.function(way.function)))
    return nullptr;
  const Way* best = nullptr;
  for (const Way& other : ways) {
    const std::string own = class_of(api, other);
    if (!own.empty() && fills_its_object(api, other) &&
        (own == kind || !conversion(api, own, kind).empty()) &&
        (best == nullptr || other.sensitivity > best->sensitivity))
      best = &other;
  }
  return best;
}

Strings kinds_of_host(const Bench& bench, const Protocol& protocol) {
  const facts::Function& way_in = bench.api.function(protocol.isf);
  if (protocol.preparation.empty() || !contracts::is_query(bench.api, way_in)) return {};
  const contracts::Contract& load = bench.contracts.at(protocol.preparation[0].function);
  const auto is_fixed = [](const contracts::Claim& claim) { return !claim->fixed.empty(); };
  if (std::ranges::none_of(load.parameters, is_fixed)) return {};
  const Strings own = contracts::with_bases(bench.api, load.parameters[0]->kind);
  Strings kinds = own;
  for (const facts::Function& function : bench.api.facts.functions) {
    if (function.native && function.native->has_object() &&
        contains(own, bench.api.kind_of(function.parameters[0].type)))
      add_once(kinds, bench.api.kind_of(function.result));
  }
  std::erase(kinds, "");
  std::erase(kinds, bench.api.kind_of(way_in.result));
  return kinds;
}

bool touches(const contracts::Contract& contract, const Strings& kinds) {
  return std::ranges::any_of(
      kinds, [&](const std::string& kind) { return contract.takes(kind) || contract.makes(kind); });
}

std::vector<std::string_view> fit_for_a_literal(std::vector<std::string_view> documents) {
  std::erase_if(documents,
                [](std::string_view one) { return one.size() > kLongestLiteral || !is_ascii_text(one); });
  return documents;
}

std::optional<Lineage> lineage_through(Bench bench, const Way& host, const Way& way) {
  for (const auto& [name, contract] : host.contracts) bench.contracts.at(name) = contract;
  const Protocol loading = {.isf = host.function, .makers = host.protocol.makers};
  bench.screen(loading, kSecond / 4);
  const protocol::Focus pinned;
  const Reading reading = bench.read(loading, &pinned, false);
  std::string richest;
  size_t most = 0;
  for (size_t i = 0; i < reading.runs.size(); ++i) {
    const executor::Run& run = reading.runs[i];
    if (run.accepted && !run.fault && !is_junk(reading.inputs[i]) && run.edges.size() > most)
      std::tie(richest, most) = std::pair(document_of(reading.inputs[i]), run.edges.size());
  }
  if (richest.empty()) return std::nullopt;

  Lineage lineage = {.steps = {{host.function}}, .makers = way.protocol.makers};
  contracts::Contract& load = lineage.contracts[host.function] = host.contracts.at(host.function);
  load.way_in = false;
  for (contracts::Claim& claim : load.parameters) {
    contracts::Hypothesis fixed = *claim;
    fixed.value = contracts::usual(fixed.value);
    if (std::exchange(fixed.document, false)) fixed.fixed = richest;
    claim = {{fixed}};
  }
  const std::string kind = class_of(bench.api, way);
  if (const std::string base = conversion(bench.api, class_of(bench.api, host), kind); !base.empty())
    lineage.makers[kind] = {base};
  return lineage;
}

}  // namespace lorimer::probe

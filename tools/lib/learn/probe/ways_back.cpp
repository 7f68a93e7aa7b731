#include "learn/probe/ways_back.h"

#include "learn/probe/growth.h"

namespace lorimer::probe {
namespace {

bool is_step(const contracts::Api& api, const facts::Function& function) {
  return function.native && !function.native->only_leads_on() && contracts::is_query(api, function);
}

/// Whether such an object knows others of its kind without being told which, as a node knows its parent.
bool is_linked(const contracts::Api& api, const std::string& kind) {
  return std::ranges::any_of(api.facts.functions, [&](const facts::Function& function) {
    return function.parameters.size() == 1 && api.kind_of(function.result) == kind &&
           api.kind_of(function.parameters[0].type) == kind && is_step(api, function);
  });
}

}  // namespace

void mark_ways_back(const Bench& bench, Protocol& protocol) {
  const Strings on_path = kinds_on_path(bench.contracts, protocol);
  Strings had = on_path;
  for (protocol::Option& option : protocol.options) {
    const facts::Function& function = bench.api.function(option.function);
    const contracts::Hypothesis& made = *bench.contracts.at(option.function).result;
    if (made.kind.empty()) continue;
    const bool finds_owner =
        contains(on_path, made.kind) && !made.is_owned() && function.parameters.size() == 1;
    const bool leaves_path = contains(on_path, option.kind) && !contains(on_path, made.kind);
    option.glances = !leaves_path && contains(had, made.kind) && is_step(bench.api, function) &&
                     (finds_owner || is_linked(bench.api, made.kind));
    had.push_back(made.kind);
  }
}

}  // namespace lorimer::probe

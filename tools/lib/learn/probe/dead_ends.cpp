#include "learn/probe/dead_ends.h"

#include "learn/probe/growth.h"

namespace lorimer::probe {
namespace {

using protocol::Option;

/// All that is done with an idle object runs under this share of what its job can reach.
constexpr int kShareOfAnIdleObject = 6;

/// A field is worth following only to an object that a function is called on.
void drop_idle_fields(const Bench& bench, Protocol& protocol) {
  for (const Option& getter : std::vector(protocol.options)) {
    const std::string& made = bench.contracts.at(getter.function).result->kind;
    const auto is_called_on = [&](const Option& other) {
      return other.kind == made && !contracts::is_accessor(other.function);
    };
    if (contracts::is_accessor(getter.function) && !made.empty() &&
        std::ranges::none_of(protocol.options, is_called_on))
      protocol.drop(getter.function);
  }
}

/// C++ has many ways to get one kind of object. One that adds nothing itself stays only if it is the first
/// way to an object that something is called on, or a loop.
void drop_idle_ways(const Bench& bench, Protocol& protocol) {
  for (size_t before = 0; std::exchange(before, protocol.options.size()) != protocol.options.size();) {
    Strings had = kinds_on_path(bench.contracts, protocol);
    for (const Option& option : std::vector(protocol.options)) {
      const std::string& made = bench.contracts.at(option.function).result->kind;
      const facts::Native& native = bench.api.function(option.function).native.value();
      const bool leads_on = (native.only_leads_on() || !contains(had, made)) &&
                            std::ranges::count(protocol.options, made, &Option::kind) > 0;
      if (!made.empty() && option.gain == 0 && !leads_on) protocol.drop(option.function);
      had.push_back(made);
    }
  }
}

/// The largest function on that kind of object that was always refused. Empty if none was.
std::string refused_job(const Bench& bench, const Omissions& omissions, const std::string& kind) {
  std::string job;
  for (const auto& [function, why] : omissions) {
    if (why == kAlwaysRefused && bench.contracts.at(function).takes(kind) &&
        (job.empty() || bench.api.reach(function) > bench.api.reach(job)))
      job = function;
  }
  return job;
}

/// An object that is made with a callback for its output, and never gets to write, is only set up and freed.
void drop_idle_writers(const Bench& bench, Protocol& protocol, Omissions& omissions) {
  for (const Option& maker : std::vector(protocol.options)) {
    const contracts::Contract& contract = bench.contracts.at(maker.function);
    const std::string& made = contract.result->kind;
    if (!contract.result->is_owned() || contract.standing(contracts::Shape::kCallback).empty() ||
        made == maker.kind || contains(kinds_on_path(bench.contracts, protocol), made))
      continue;
    const std::string job = refused_job(bench, omissions, made);
    Strings idle = {maker.function};
    int gain = maker.gain;
    for (const Option& option : protocol.options) {
      if (option.kind != made) continue;
      idle.push_back(option.function);
      gain += option.gain;
    }
    if (job.empty() || gain * kShareOfAnIdleObject >= bench.api.reach(job)) continue;
    for (const std::string& function : idle) {
      protocol.drop(function);
      omissions[function] = fmt::format("it serves {}, which is always refused", job);
    }
  }
}

}  // namespace

void drop_dead_ends(const Bench& bench, Protocol& protocol, Omissions& omissions) {
  drop_idle_writers(bench, protocol, omissions);
  drop_idle_fields(bench, protocol);
  if (bench.api.facts.cxx) drop_idle_ways(bench, protocol);
}

}  // namespace lorimer::probe

#include "write/empirical/refutation.h"

#include "base/hex.h"
#include "learn/probe/narrowing.h"
#include "learn/probe/settle.h"
#include "learn/probe/stress.h"
#include "learn/program/scaffolding.h"

namespace lorimer::empirical {
namespace {

using contracts::Claim;
using contracts::Contract;
using executor::Cause;
using harness::Reason;
using stages::Change;

constexpr int kAttemptsAtARefutation = 12;

Cause cause_of(const harness::Failure& failure) {
  if (failure.released_early) return Cause::kReleased;
  if (failure.reason == Reason::kLeak || failure.reason == Reason::kGrows) return Cause::kLeak;
  return has_text(failure.detail, "overflow") ? Cause::kOverrun
         : has_text(failure.detail, "null")   ? Cause::kNull
                                              : Cause::kWild;
}

std::string input_of(const harness::Failure& failure) {
  const Strings parts = from_hex({failure.document, failure.choices});
  return probe::input_of(parts[0], parts[1].substr(0, program::kLongestTrailer));
}

/// The main path, with the function and the options that make objects for it.
protocol::Protocol leading_to(const probe::Bench& bench, protocol::Protocol protocol,
                              const std::string& function) {
  const bool on_path = contains(protocol.path(), function);
  std::set<std::string> kinds;
  std::vector<protocol::Option> chain;
  for (auto option = protocol.options.rbegin(); option != protocol.options.rend() && !on_path; ++option) {
    const auto supplies = [&](const std::string& kind) {
      return kind != option->kind && bench.contracts.at(option->function).makes(kind);
    };
    if (option->function != function && std::ranges::none_of(kinds, supplies)) continue;
    kinds.insert(option->kind);
    chain.insert(chain.begin(), *option);
  }
  protocol.options = chain;
  std::stable_partition(protocol.endings.begin(), protocol.endings.end(), [&](const protocol::Steps& ending) {
    return contains(protocol::Protocol{.endings = {ending}}.path(), function);
  });
  return protocol;
}

/// The failing document is tried in the executor, where the usual search mends what it shows. If it shows
/// nothing there, the likeliest hypothesis is given up unseen.
bool refute(const std::string& function, const harness::Failure& failure, probe::Bench& bench,
            const protocol::Protocol& protocol) {
  Contract& contract = bench.contracts.at(function);
  if (failure.reason == Reason::kSamplesRefused)
    return contract.success.has_next() && ++contract.success.chosen > 0;
  if (!failure.document.empty()) add_once(bench.witnesses, from_hex({failure.document})[0]);
  const protocol::Protocol narrow = leading_to(bench, protocol, function);
  const std::vector<size_t> before = contract.chosen();
  const auto settled = [&] { return probe::settle(bench, narrow, function, kAttemptsAtARefutation).reading; };
  const std::optional<probe::Reading> first = settled();
  if (first && contract.chosen() != before) return true;
  // Any failure ends once the document is ignored, the call refused or a new leak put up with: none is a
  // mend.
  const Strings leaking = bench.leaking;
  const auto holds = [&] {
    const std::optional<probe::Reading> reading = settled();
    if (std::exchange(bench.leaking, leaking) != leaking) return false;
    return reading && (!first || (reading->edges.size() * 3 >= first->edges.size() &&
                                  reading->looks_at_content() >= first->looks_at_content()));
  };
  for (Claim* claim : probe::claims_behind(contract, cause_of(failure), failure.argument,
                                           cause_of(failure) == Cause::kWild)) {
    if (!claim->has_next()) continue;
    ++claim->chosen;
    if (holds()) return true;
    --claim->chosen;
  }
  return false;
}

/// False if the path has no other maker of that object.
bool give_up_maker(probe::Bench& bench, const protocol::Protocol& protocol, const std::string& function) {
  const bool was_barren = std::exchange(bench.contracts.at(function).barren, true);
  try {
    protocol::compose(bench.api, bench.contracts, {.isf = protocol.isf, .makers = protocol.makers});
    return true;
  } catch (const protocol::Unfit&) {
    bench.contracts.at(function).barren = was_barren;
    return false;
  }
}

void apply(const stages::Alternative& alternative, probe::Bench& bench, protocol::Protocol& protocol,
           probe::Omissions& omissions) {
  const std::string& function = alternative.function;
  if (alternative.change == Change::kShutIn) protocol.shut_in = true;
  if (alternative.change == Change::kWholeInput) protocol.chunked = false;
  if (alternative.change == Change::kBare) {
    for (const protocol::Option& option : std::exchange(protocol.options, {}))
      omissions[option.function] = alternative.why;
  }
  if (!bench.contracts.contains(function)) return;
  const bool refuted = alternative.change == Change::kRefute && alternative.failure;
  if (refuted && alternative.failure->reason == Reason::kSideEffect &&
      probe::rule_out_side_effects(bench, protocol, from_hex({alternative.failure->document})[0]))
    return;
  if (refuted && probe::repeats_unlike_clients(bench.api, protocol, function)) {
    omissions[function + " in a loop"] = alternative.why;
    return protocol.unroll(function);
  }
  // What the way in made may have been lost by an optional call.
  const bool may_be_options =
      refuted && function == protocol.isf && alternative.failure->reason == Reason::kLeak;
  if (refuted && (may_be_options || !contains(protocol.path(), function)) &&
      probe::isolate(bench, protocol, input_of(*alternative.failure), omissions))
    return;
  if (refuted && refute(function, *alternative.failure, bench, protocol)) return;
  if (!refuted && alternative.change != Change::kLeaveOut && alternative.change != Change::kPrune) return;
  if (function == protocol.isf) return;
  if (protocol.drop(function) || give_up_maker(bench, protocol, function))
    omissions[function] = alternative.why;
}

}  // namespace

void steer(const stages::Steering& steering, probe::Bench& bench, protocol::Protocol& protocol,
           probe::Omissions& omissions) {
  const size_t applied = steering.standing ? steering.standing->applied : 0;
  if (steering.standing) {
    protocol = steering.standing->protocol;
    for (const auto& [name, contract] : steering.standing->contracts) bench.contracts[name] = contract;
  }
  for (size_t i = 0; i < steering.taken.size(); ++i) {
    const stages::Alternative& taken = steering.taken[i];
    if (i >= applied) {
      apply(taken, bench, protocol, omissions);
    } else if (taken.change == Change::kLeaveOut && bench.contracts.contains(taken.function)) {
      omissions[taken.function] = taken.why;
    }
  }
}

}  // namespace lorimer::empirical

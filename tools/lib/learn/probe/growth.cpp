#include "learn/probe/growth.h"

#include "learn/contracts/lexicon.h"
#include "learn/contracts/outcomes.h"
#include "learn/contracts/proposal.h"
#include "learn/probe/company.h"
#include "learn/probe/fitting.h"
#include "learn/probe/futility.h"
#include "learn/probe/hosts.h"
#include "learn/protocol/makers.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;
using protocol::Step;
using protocol::Steps;

constexpr int kAttemptsAtAStep = 12;
constexpr size_t kMostStepsTried = 24;
/// A step is on the path, and not an option, if it adds this share of the edges.
constexpr size_t kShareOfAStep = 12;
constexpr int kLeastGainOfAStep = 3;
constexpr int kGainOfAnEndlessLoop = 20;
constexpr int kSensitivityOfAName = 20;
constexpr int kMostDisappointments = 2;

constexpr int kEdgesForASensitiveOne = 4;

/// The steps at that depth of the last loops. Null if there are not that many.
Steps* innermost(Steps& steps, size_t depth) {
  if (depth == 0) return &steps;
  return steps.empty() || !steps.back().repeats ? nullptr : innermost(steps.back().body, depth - 1);
}

/// They may come to share their parts. As an option such a call can be blamed for that, whereas behind a step
/// every later call would be.
bool joins_two_of_a_kind(const Contract& contract) {
  const auto given = contract.standing(Shape::kHandle);
  return std::ranges::any_of(given, [&](const Hypothesis* one) {
    return std::ranges::count(given, one->kind, &Hypothesis::kind) > 1;
  });
}

/// A client may use one variable again for a fresh object, or in C++ look a part up by its key. All later
/// calls would get that, and not the one that has the document.
bool hides_an_object(const Bench& bench, const Protocol& protocol, const std::string& function) {
  const Contract& step = bench.contracts.at(function);
  const bool looks_up = bench.api.facts.cxx && step.parameters.size() > 1 && step.takes(step.result->kind);
  return (looks_up || step.standing(Shape::kHandle).empty()) &&
         std::ranges::any_of(kinds_on_path(bench.contracts, protocol),
                             [&](const auto& kind) { return step.makes(kind); });
}

/// A step that never succeeds would keep every input from all that follows. Takes the next test of success
/// that some run passes. False if there is none, or if an object depends on the outcome.
bool make_passable(const contracts::Api& api, Contract& contract, const Reading& reading) {
  const bool hands_out = contract.result->shape == Shape::kProduct;
  // A structure that comes by value is never missing.
  if (hands_out && api.shape(api.function(contract.function).result).is(facts::Shape::kStructure))
    return true;
  const auto is_passed = [&](const Hypothesis& test) {
    return reading.has_result(contract.function, [&](long result) {
      return hands_out ? result != 0 : contracts::passes(test.value, result);
    });
  };
  if (is_passed(*contract.success)) return true;
  const auto changes_hands = [](const contracts::Claim& claim) {
    return claim->is_owned() || claim->is_consumed();
  };
  const auto passed = std::ranges::find_if(contract.success.hypotheses, is_passed);
  if (passed == contract.success.hypotheses.end() ||
      contracts::is_belied(api, api.function(contract.function), passed->value) ||
      std::ranges::any_of(contract.parameters, changes_hands))
    return false;
  contract.success.chosen = passed - contract.success.hypotheses.begin();
  return true;
}

/// An object that is fetched from those at hand for a step's sake may only say that there is none. One that
/// is made from nothing is at least whole.
Settlement settle_with_plain_object(Bench& bench, Protocol& protocol, const std::string& function) {
  for (const Hypothesis* given : bench.contracts.at(function).standing(Shape::kHandle)) {
    const std::string kind = given->kind;
    const auto is_maker = [&](const std::string& name) { return bench.contracts.at(name).makes(kind); };
    if (protocol.makers.contains(kind) || std::ranges::any_of(protocol.path(), is_maker)) continue;
    for (const std::string& maker : protocol::makers_of(bench.api, bench.contracts, kind)) {
      if (!bench.contracts.at(maker).parameters.empty()) continue;
      protocol.makers[kind] = {maker};
      return settle(bench, protocol, function, kAttemptsAtAStep);
    }
  }
  return {};
}

bool is_costly(const Reading& reading) {
  return std::ranges::any_of(reading.runs, [](const executor::Run& run) { return run.work > kSecond / 60; });
}

/// What a step adds to the `known` edges. Code that runs whatever the document holds, as in a call on other
/// data, is not worth every input's time. A step that first looks at the document always gains enough.
int gain_of(const Reading& with, const Reading& without, const Edges& known, int enough) {
  const int most = kEdgesForASensitiveOne * (with.sensitivity() - without.sensitivity());
  const int fresh = fresh_among(with.edges, known);
  if (!without.looks_at_content() && with.looks_at_content()) return enough + std::min(fresh, most);
  return std::min(fresh - fresh_among(without.edges, with.edges), most);
}

}  // namespace

bool cannot_tell_the_end(const facts::Function& function) {
  return function.native &&
         (function.native->completes() || function.native->yield == facts::Yield::kReference);
}

Strings kinds_on_path(const contracts::Contracts& contracts, const Protocol& protocol, bool lasting) {
  Strings kinds;
  for (const std::string& function : protocol.path()) {
    for (const Hypothesis* given : contracts.at(function).standing(Shape::kHandle))
      add_once(kinds, given->kind);
    if (lasting && function == protocol.isf) break;
    for (const Hypothesis* made : contracts.at(function).standing(Shape::kProduct))
      add_once(kinds, made->kind);
  }
  return kinds;
}

Growth::Growth(Bench& bench, Protocol protocol) : bench_(bench), protocol_(std::move(protocol)) {
  protocol_.endings.resize(1);
  reading_ = plain(protocol_);
}

Reading Growth::plain(const Protocol& protocol) {
  const protocol::Focus pinned;
  return bench_.read(protocol, &pinned, false);
}

void Growth::screen(Work budget) {
  screen_and_mend(bench_, protocol_, budget);
  reading_ = plain(protocol_);
  if (fit_success(bench_, reading_, protocol_.isf)) reading_ = plain(protocol_);
}

std::optional<std::pair<Protocol, Reading>> Growth::with(const Step& step, Spot spot, size_t depth) {
  Protocol grown = protocol_;
  Steps* steps = spot == Spot::kPreparation ? &grown.preparation : innermost(grown.endings[0], depth);
  if (bench_.is_overdrawn() || steps == nullptr || contains(protocol_.path(), step.function))
    return std::nullopt;
  if (spot != Spot::kPreparation && joins_two_of_a_kind(bench_.contracts.at(step.function)))
    return std::nullopt;
  if (hides_an_object(bench_, protocol_, step.function) ||
      finds_source_spent(bench_, protocol_, step.function) ||
      overwrites_the_document(bench_, protocol_, step.function) ||
      touches(bench_.contracts.at(step.function), kinds_of_host(bench_, protocol_)))
    return std::nullopt;
  steps->push_back({step.function});
  Settlement settled = settle(bench_, grown, step.function, kAttemptsAtAStep);
  if (!settled.reading && spot != Spot::kPreparation && bench_.api.usage.is_used(step.function))
    settled = settle_with_plain_object(bench_, grown, step.function);
  if (!settled.reading) return std::nullopt;
  // Once the document has been read, the project's own data would only cost every input the same time.
  const auto is_own_data = [](const contracts::Claim& claim) { return claim->value.name == "fuzz_data"; };
  if (spot != Spot::kPreparation &&
      std::ranges::any_of(bench_.contracts.at(step.function).parameters, is_own_data))
    return std::nullopt;
  deepened(bench_, grown, step.function, std::move(*settled.reading));
  Reading reading = plain(grown);
  Contract& contract = bench_.contracts.at(step.function);
  const bool advances = !contract.standing(Shape::kProduct).empty() ||
                        contract.standing(Shape::kHandle).size() + contract.standing(Shape::kSlot).size() +
                                contract.standing(Shape::kBytes).size() >=
                            contract.parameters.size();
  const bool may_repeat =
      (contract.success->value && advances) || !contract.standing(Shape::kOutput).empty() || step.repeats;
  if (spot == Spot::kPreparation && reading.calls_of(protocol_.isf) == 0) return std::nullopt;
  if (spot == Spot::kPreparation) return std::pair(grown, std::move(reading));
  if (may_repeat && depth < 2) {
    steps->back().repeats = true;
    const bool yields =
        !contract.standing(Shape::kProduct).empty() || !contract.standing(Shape::kOutput).empty();
    const bool is_endless = cannot_tell_the_end(bench_.api.function(step.function)) ||
                            (!step.repeats && draws_on_source(bench_, protocol_, step.function));
    const int least_gain = is_endless ? kGainOfAnEndlessLoop : step.repeats || yields ? 0 : 1;
    if (fit_loop(bench_, grown, step.function, reading, least_gain)) return std::pair(grown, plain(grown));
    steps->back().repeats = false;
  }
  if (reading_.looks_at_content() && !make_passable(bench_.api, contract, reading)) return std::nullopt;
  return std::pair(grown, std::move(reading));
}

void Growth::take(std::pair<Protocol, Reading> grown) {
  const bool was_blind = !reading_.looks_at_content();
  const bool first_step = protocol_.endings[0].empty() && !grown.first.endings[0].empty();
  std::tie(protocol_, reading_) = std::move(grown);
  if (first_step) protocol_.deferred = was_blind;
  if (fit_success(bench_, reading_, protocol_.isf) || first_step) reading_ = plain(protocol_);
}

void Growth::follow_within(const Steps& steps, size_t depth) {
  for (const Step& step : steps) {
    auto grown = with(step, Spot::kEnding, depth);
    // What lets fewer documents through is no step that every input should take.
    const bool holds = grown && grown->second.edges.size() * 10 >= reading_.edges.size() * 9;
    if (holds) take(std::move(*grown));
    follow_within(step.body,
                  holds && innermost(protocol_.endings[0], depth + 1) != nullptr ? depth + 1 : depth);
  }
}

void Growth::follow(const Steps& preparation, const Steps& ending) {
  const int sensitivity = reading_.sensitivity();
  for (const Step& step : preparation) {
    auto grown = with(step, Spot::kPreparation);
    if (grown && grown->second.edges.size() >= reading_.edges.size()) take(std::move(*grown));
  }
  if (reading_.sensitivity() > sensitivity * 2) screen(kSecond / 10);
  follow_within(ending, 0);
  prune();
}

void Growth::prune() {
  Strings path = protocol_.path();
  std::ranges::reverse(path);
  for (const std::string& function : path) {
    Protocol fewer = protocol_;
    const bool prepares = std::ranges::count(protocol_.preparation, function, &Step::function) > 0;
    // Clients set the library up, and end an operation, for reasons that coverage does not show.
    const bool sets_up = bench_.contracts.at(function).parameters.empty();
    const bool ends = !prepares && bench_.contracts.at(function).parameters.size() == 1 &&
                      bench_.api.reach(function) * 20 > bench_.api.reach(protocol_.isf) &&
                      bench_.contracts.at(function).standing(Shape::kProduct).empty();
    if (sets_up || ends || !fewer.drop(function)) continue;
    fewer.endings.resize(1);
    Reading reading = plain(fewer);
    // A preparation that runs much code must make a difference to the document.
    const bool is_detour = prepares && bench_.contracts.at(function).standing(Shape::kProduct).empty() &&
                           bench_.api.reach(function) * 4 > bench_.api.reach(protocol_.isf) &&
                           reading.sensitivity() >= reading_.sensitivity() &&
                           reading.accepted() >= reading_.accepted();
    const int lost = is_detour ? 0 : fresh_among(reading_.edges, reading.edges);
    // Where runs are so costly that one document must do, it shows only a corner of what a step can run.
    const size_t share = is_costly(reading_) ? 8 * kShareOfAStep : 2 * kShareOfAStep;
    if (trouble_in(bench_, fewer, reading, protocol_.isf) ||
        reading.looks_at_content() < reading_.looks_at_content() ||
        lost >= std::max<int>(kLeastGainOfAStep, reading_.edges.size() / share))
      continue;
    fewer.deferred &= !fewer.endings[0].empty();
    protocol_ = std::move(fewer);
    reading_ = std::move(reading);
  }
}

/// The functions that change an object of the path, or one that can be had from those.
Strings Growth::candidates() const {
  Strings kinds = kinds_on_path(bench_.contracts, protocol_);
  for (int round = 0; round < 2; ++round) {
    const Strings known = kinds;
    for (const auto& entry : bench_.contracts) {
      const Contract& contract = entry.second;
      if (!contract.excluded.empty() ||
          std::ranges::none_of(known, [&](const std::string& kind) { return contract.takes(kind); }))
        continue;
      for (const Hypothesis* made : contract.standing(Shape::kProduct)) add_once(kinds, made->kind);
    }
  }
  const std::set<std::string> releasers = contracts::releasers_in(bench_.api, bench_.contracts);
  const Company company(bench_);
  Strings names;
  for (const auto& [name, contract] : bench_.contracts) {
    const bool acts = !contracts::only_reads(bench_.api, bench_.api.function(name)) ||
                      !contract.standing(Shape::kOutput).empty();
    if (contract.excluded.empty() && !contract.way_in && !releasers.contains(name) &&
        !contract.takes_data() && acts && !contracts::is_accessor(name) &&
        std::ranges::any_of(
            kinds, [&contract = contract](const std::string& kind) { return contract.takes(kind); }) &&
        !company.is_foreign(name, protocol_))
      names.push_back(name);
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
    return bench_.api.reach(name) * (bench_.api.usage.is_used(name) ? 2 : 1);
  });
  return names;
}

bool Growth::add_best_step(const Edges& known, bool may_prepare, Work budget) {
  const Edges before = united(known, reading_.edges);
  const Strings lasting = kinds_on_path(bench_.contracts, protocol_, true);
  const Work end = bench_.spent + budget;
  const int least = std::max<int>(kLeastGainOfAStep, before.size() / kShareOfAStep);
  int best_gain = least - 1;
  std::optional<std::pair<Protocol, Reading>> best;
  // Trying the same call in another place may change its hypotheses.
  Contract of_best;
  size_t tried = 0;
  for (const std::string& function : candidates()) {
    if (tried >= kMostStepsTried || bench_.spent > end) break;
    const auto given = bench_.contracts.at(function).standing(Shape::kHandle);
    const bool prepares =
        may_prepare && bench_.contracts.at(function).standing(Shape::kProduct).empty() &&
        std::ranges::all_of(given, [&](const Hypothesis* one) { return contains(lasting, one->kind); });
    bool any = false;
    for (const Spot spot : {Spot::kLoop, Spot::kEnding, Spot::kPreparation}) {
      int& disappointments = disappointments_[{function, spot}];
      if ((spot == Spot::kPreparation && !prepares) || disappointments >= kMostDisappointments) continue;
      if (spot == Spot::kLoop && innermost(protocol_.endings[0], 1) == nullptr) continue;
      any = true;
      auto grown = with({function}, spot, spot == Spot::kLoop ? 1 : 0);
      const int gain = grown ? gain_of(grown->second, reading_, before, least) : 0;
      if (gain * 2 <= best_gain) ++disappointments;
      if (gain <= best_gain) continue;
      std::tie(best_gain, best) = std::pair(gain, std::move(grown));
      of_best = bench_.contracts.at(function);
    }
    tried += any ? 1 : 0;
  }
  if (!best) return false;
  bench_.contracts.at(of_best.function) = of_best;
  take(std::move(*best));
  return true;
}

void Growth::repeat_last_step() {
  Protocol looped = protocol_;
  Steps& steps = looped.endings[0];
  if (steps.empty() || std::exchange(steps.back().repeats, true) ||
      !bench_.api.usage.is_repeated(steps.back().function) ||
      cannot_tell_the_end(bench_.api.function(steps.back().function)))
    return;
  if (fit_loop(bench_, looped, steps.back().function, reading_, kLeastGainOfAStep))
    take({looped, plain(looped)});
}

void Growth::reconsider_document() {
  if (protocol_.endings[0].empty() || reading_.sensitivity() > kSensitivityOfAName) return;
  for (contracts::Claim& claim : bench_.contracts.at(protocol_.isf).parameters) {
    const auto path = std::ranges::find(claim.hypotheses, Shape::kPath, &Hypothesis::shape);
    if (!claim->document || claim->shape != Shape::kInput || path == claim.hypotheses.end()) continue;
    const size_t standing = std::exchange(claim.chosen, path - claim.hypotheses.begin());
    const Strings documents = bench_.documents;
    bench_.screen(protocol_, kSecond / 10);
    Reading reading = plain(protocol_);
    if (reading.sensitivity() > reading_.sensitivity() &&
        !trouble_in(bench_, protocol_, reading, protocol_.isf)) {
      reading_ = std::move(reading);
    } else {
      std::tie(claim.chosen, bench_.documents) = std::tie(standing, documents);
    }
  }
}

void Growth::add_safeguards() {
  const Strings lasting = kinds_on_path(bench_.contracts, protocol_, true);
  for (const auto& [name, contract] : bench_.contracts) {
    const auto given = contract.standing(Shape::kHandle);
    const bool watches = contracts::says(name, "progress") && !contract.standing(Shape::kCallback).empty();
    const bool eases =
        contracts::says(name, "checksum") || std::ranges::any_of(contract.parameters, [](const auto& claim) {
          return claim->evidence == "is a limit on the work";
        });
    if ((!watches && !eases) || given.size() != 1 || !contains(lasting, given[0]->kind) ||
        contracts::only_reads(bench_.api, bench_.api.function(name)))
      continue;
    auto grown = with({name}, Spot::kPreparation);
    // A checksum that is off runs less code, and lets more through.
    if (grown && (grown->second.edges.size() * 50 >= reading_.edges.size() * 49 ||
                  grown->second.accepted() > reading_.accepted()))
      take(std::move(*grown));
  }
}

}  // namespace lorimer::probe

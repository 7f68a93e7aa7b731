#include "learn/probe/breadth.h"
#include "learn/probe/command_line.h"
#include "learn/probe/growth.h"
#include "learn/probe/narrowing.h"
#include "learn/probe/widening.h"
#include "learn/protocol/makers.h"
#include "learn/protocol/stories.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Shape;

constexpr int kMostStepsAdded = 6;
constexpr size_t kMostEndings = 4;
constexpr size_t kMostStories = 10;
constexpr size_t kMostRivals = 3;
constexpr Work kScreeningOfAPath = kSecond / 2;
constexpr int kLeastGainOfAPath = 10;
constexpr long kShareOfALastStep = 2;
constexpr int kReachOfAPlainSetter = 40;
constexpr int kSensitivityOverAStranger = 10;

void grow(Growth& growth, const Edges& known, bool may_prepare, long effort) {
  for (int step = 0; step < kMostStepsAdded; ++step) {
    const size_t before = growth.reading().edges.size();
    if (!growth.add_best_step(known, may_prepare, effort * kSecond / 2)) return;
    if (may_prepare && growth.reading().edges.size() > before * 3 / 2) growth.screen(kScreeningOfAPath / 2);
  }
}

/// What clients do after the way in, after what it forwards to, or after another that fills the same kind of
/// object.
std::vector<Protocol> stories_with_endings(const Bench& bench, const std::string& isf) {
  const contracts::Api& api = bench.api;
  const auto subject_of = [&](const facts::Function& function) {
    const std::string made = api.kind_of(function.result);
    return made.empty() && !function.parameters.empty() ? api.kind_of(function.parameters[0].type) : made;
  };
  const std::string subject = subject_of(api.function(isf));
  const auto forwards_to = [&, own = api.facts.code.find(isf)](const facts::Function& other) {
    return own != api.facts.code.end() && own->second.branches == 0 && own->second.calls.contains(other.name);
  };
  Strings ways = {isf};
  for (const facts::Function& other : api.facts.functions) {
    const auto known = bench.contracts.find(other.name);
    const bool is_way = known == bench.contracts.end() || known->second.way_in || forwards_to(other);
    if (is_way && !subject.empty() && subject_of(other) == subject &&
        other.parameters.size() > (api.kind_of(other.result).empty() ? 1U : 0U))
      add_once(ways, other.name);
  }
  std::vector<Protocol> stories;
  for (const std::string& way : ways) {
    for (Protocol& story : protocol::clients_protocols(api, bench.contracts, way)) {
      story.isf = isf;
      const auto is_same = [&](const Protocol& other) { return other.path() == story.path(); };
      if (!story.endings.empty() && stories.size() < kMostStories && std::ranges::none_of(stories, is_same))
        stories.push_back(std::move(story));
    }
  }
  return stories;
}

void add_endings(Bench& bench, Protocol& protocol, Edges known, long effort) {
  Protocol bare = protocol;
  bare.endings.clear();
  // What is tried for another ending must not change the calls of those that stand.
  contracts::Contracts standing = bench.contracts;
  const auto keep = [&](const Growth& growth) {
    for (const std::string& function : protocol.path()) bench.contracts.at(function) = standing.at(function);
    standing = bench.contracts;
    const protocol::Steps& ending = growth.protocol().endings[0];
    const int gain = fresh_among(growth.reading().edges, known);
    if (ending.empty() || gain < std::max<int>(kLeastGainOfAPath, known.size() / 25) ||
        protocol.endings.size() == kMostEndings)
      return false;
    protocol.endings.push_back(ending);
    for (const protocol::Step& step : growth.protocol().preparation) {
      if (!contains(protocol.path(), step.function)) protocol.preparation.push_back(step);
    }
    protocol.makers.insert(growth.protocol().makers.begin(), growth.protocol().makers.end());
    known = united(known, growth.reading().edges);
    return true;
  };
  for (const Protocol& story : stories_with_endings(bench, protocol.isf)) {
    Protocol start = bare;
    start.makers.insert(story.makers.begin(), story.makers.end());
    Growth growth(bench, start);
    growth.follow(story.preparation, story.endings[0]);
    keep(growth);
  }
  for (bool gained = !protocol.endings.empty(); gained;) {
    Growth growth(bench, bare);
    grow(growth, known, false, effort);
    gained = keep(growth);
  }
}

/// No later step needs them, and as options they meet the other calls in every order.
void drop_last_setters(const Bench& bench, Protocol& protocol) {
  const auto is_setter = [&](const protocol::Step& step) {
    const Contract& contract = bench.contracts.at(step.function);
    const bool sets = !contract.success->value || contract.standing(Shape::kChoice).size() > 1;
    return !step.repeats && contract.parameters.size() > 1 && sets &&
           !contracts::is_query(bench.api, bench.api.function(step.function)) &&
           contract.standing(Shape::kOutput).empty() && contract.standing(Shape::kProduct).empty() &&
           bench.api.reach(step.function) < kReachOfAPlainSetter;
  };
  for (protocol::Steps& ending : protocol.endings) {
    while (ending.size() > (protocol.deferred ? 1 : 0) && is_setter(ending.back())) ending.pop_back();
  }
  std::erase_if(protocol.endings, [](const protocol::Steps& ending) { return ending.empty(); });
}

/// Where the way in has made a whole object, a last step that adds little is just one more thing to do with
/// it. If it harms the object, every option after it would be blamed.
void drop_small_last_steps(Bench& bench, Protocol& protocol) {
  if (protocol.deferred || bench.contracts.at(protocol.isf).standing(Shape::kProduct).empty()) return;
  const protocol::Focus pinned;
  const auto edges_of = [&](const protocol::Steps& ending) {
    Protocol one = protocol;
    one.endings = {ending};
    return bench.read(one, &pinned, false).edges;
  };
  for (protocol::Steps& ending : protocol.endings) {
    while (!ending.empty() && !ending.back().repeats &&
           bench.contracts.at(ending.back().function).standing(Shape::kProduct).empty()) {
      const Edges without = edges_of({ending.begin(), ending.end() - 1});
      if (fresh_among(edges_of(ending), without) * kShareOfALastStep > std::ssize(without)) break;
      ending.pop_back();
    }
  }
  std::erase_if(protocol.endings, [](const protocol::Steps& ending) { return ending.empty(); });
}

/// A leak that was put up with on a shorter path, or on another maker's object, may be gone. To go on
/// overlooking it would hide the options that bring it back.
void forget_mended_leaks(Bench& bench, const Protocol& protocol) {
  const Strings leaking = std::exchange(bench.leaking, {});
  const auto leaks = [](const executor::Run& run) {
    return run.fault && run.fault->cause == executor::Cause::kLeak;
  };
  if (!leaking.empty() && std::ranges::any_of(bench.read(protocol, nullptr, true).runs, leaks))
    bench.leaking = leaking;
}

/// Makers whose objects are released alike, and that need nothing declared before them.
void add_rivals(Bench& bench, Protocol& protocol) {
  for (auto& [kind, makers] : protocol.makers) {
    const Contract& first = bench.contracts.at(makers[0]);
    const Reading usual = bench.read(protocol, nullptr, true);
    Edges known = usual.edges;
    for (const std::string& name : first.result->shape == Shape::kProduct
                                       ? protocol::makers_of(bench.api, bench.contracts, kind)
                                       : Strings()) {
      const Contract& rival = bench.contracts.at(name);
      if (contains(makers, name) || makers.size() > kMostRivals || rival.result->shape != Shape::kProduct ||
          !rival.standing(Shape::kHandle).empty() || bench.api.facts.cxx)
        continue;
      Protocol other = protocol;
      other.makers[kind] = {name};
      const Settlement settled = settle(bench, other, name, 6);
      const bool plain = std::ranges::all_of(rival.parameters, [](const auto& claim) {
        return claim->shape == Shape::kChoice || claim->shape == Shape::kCallback;
      });
      if (!settled.reading || !plain || rival.result->releaser != first.result->releaser ||
          fresh_among(settled.reading->edges, known) < kLeastGainOfAPath)
        continue;
      // On another sort of object, the way in does not get as far as the document.
      if (settled.reading->sensitivity() * kSensitivityOverAStranger < usual.sensitivity()) continue;
      makers.push_back(name);
      known = united(known, settled.reading->edges);
    }
  }
}

/// A stream accepts in pieces what it accepts whole. One of its numbers may have to tell the last piece.
void try_chunks(Bench& bench, Protocol& protocol) {
  Contract& contract = bench.contracts.at(protocol.isf);
  const auto is_piece = [](const auto& claim) {
    return claim->document && (!claim->length.empty() || claim->shape == Shape::kHandle);
  };
  if (protocol.deferred || contract.standing(Shape::kHandle).empty() ||
      cannot_tell_the_end(bench.api.function(protocol.isf)) ||
      contracts::is_query(bench.api, bench.api.function(protocol.isf)) ||
      std::ranges::none_of(contract.parameters, is_piece))
    return;
  const protocol::Focus pinned;
  const size_t depth = bench.read(protocol, &pinned, false).edges.size();
  Protocol chunked = protocol;
  chunked.chunked = true;
  const auto holds = [&] {
    // Told that no more will come, it refuses unfinished documents that it took before.
    const Reading whole = bench.read(protocol, &pinned, false);
    Strings inputs;
    for (const std::string& document : bench.documents)
      inputs.push_back(input_of(document, document.size() > 16 ? "\x05" : "\x01"));
    const Contract before = contract;
    for (contracts::Claim& claim : contract.parameters)
      claim.hypotheses[claim.chosen].value = contracts::usual(claim->value);
    // Only the size of the pieces is chosen, whatever else would read the trailer first.
    const protocol::Focus focus = {protocol.isf};
    const Reading pieces = bench.read(chunked, &focus, inputs, {.budget = kSecond / 2});
    contract = before;
    int wanted = 0;
    for (size_t i = 0; i < whole.runs.size(); ++i)
      wanted += whole.runs[i].accepted && !is_junk(whole.inputs[i]) ? 1 : 0;
    return !trouble_in(bench, chunked, pieces, protocol.isf) && wanted > 0 && pieces.accepted() >= wanted &&
           pieces.calls_of(protocol.isf) > std::ssize(inputs) && pieces.edges.size() * 10 >= depth * 7;
  };
  for (size_t i = contract.parameters.size(); i-- > 0 && !protocol.chunked;) {
    const facts::Parameter& parameter = bench.api.function(protocol.isf).parameters[i];
    const bool is_switch = parameter.masked_with.empty() && parameter.equal_to.size() < 2 &&
                           bench.api.shape(parameter.type).is(facts::Shape::kInteger) &&
                           std::ranges::none_of(contract.parameters, [&](const auto& claim) {
                             return claim->length == parameter.name;
                           });
    if (!is_switch) continue;
    contract.parameters[i].adopt(
        {.evidence = "tells the last piece", .value = program::variable("#last"), .sure = true});
    protocol.chunked = holds();
    if (!protocol.chunked)
      contract.parameters[i].hypotheses.erase(contract.parameters[i].hypotheses.begin() +
                                              contract.parameters[i].chosen);
  }
  protocol.chunked = protocol.chunked || holds();
}

}  // namespace

Protocol with_whole_path(Bench& bench, Protocol protocol, long effort) {
  Growth growth(bench, std::move(protocol));
  growth.screen(kScreeningOfAPath);
  rule_out_terminated_modes(bench, growth.protocol());
  growth.repeat_last_step();
  grow(growth, {}, true, effort);
  growth.reconsider_document();
  growth.add_safeguards();
  Protocol whole = growth.protocol();
  std::erase_if(whole.endings, [](const protocol::Steps& ending) { return ending.empty(); });
  add_endings(bench, whole, growth.reading().edges, effort);
  drop_last_setters(bench, whole);
  drop_small_last_steps(bench, whole);
  forget_mended_leaks(bench, whole);
  widen_lists(bench, whole);
  add_rivals(bench, whole);
  try_chunks(bench, whole);
  add_command_line_options(bench, whole);
  return whole;
}

}  // namespace lorimer::probe

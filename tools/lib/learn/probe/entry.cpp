#include "learn/probe/entry.h"

#include "learn/contracts/hints.h"
#include "learn/contracts/lexicon.h"
#include "learn/probe/company.h"
#include "learn/probe/fitting.h"
#include "learn/probe/growth.h"
#include "learn/probe/start_up.h"
#include "learn/program/edit.h"
#include "learn/program/scaffolding.h"
#include "learn/protocol/makers.h"
#include "learn/protocol/stories.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

constexpr int kAttemptsAtAWayIn = 30;
constexpr size_t kMostOpenings = 3;
constexpr size_t kMostMakers = 5;
constexpr size_t kMostPreparations = 3;
constexpr size_t kStepsOfALongStory = 3;
constexpr size_t kMostLongStories = 6;
constexpr size_t kMostUndoers = 3;
constexpr size_t kMostOutputs = 12;
constexpr size_t kShortestOutput = 8;
constexpr size_t kLongestHeader = 1024;
constexpr Work kScreeningOfAWayIn = kSecond / 16;
constexpr size_t kEdgesOfADeepRun = 300;
constexpr Work kAllowance = 3 * kSecond / 2;
constexpr int kStepsToFindTheReader = 2;
/// A way in with less may only be telling that its object is not ready.
constexpr int kSensitivityOfARefusal = 30;

/// The bare call, once for each maker of the object that it works on: the clients' makers first.
std::vector<Protocol> beginnings(Bench& bench, const std::string& function,
                                 const std::vector<Protocol>& stories) {
  std::vector<Protocol> all = {
      {.isf = function, .makers = stories.empty() ? decltype(Protocol::makers)() : stories[0].makers}};
  const auto given = bench.contracts.at(function).standing(Shape::kHandle);
  if (given.empty()) return all;
  const std::string kind = given[0]->kind;
  Strings makers = all[0].makers[kind];
  for (const Protocol& story : stories) {
    if (story.makers.contains(kind)) add_once(makers, story.makers.at(kind)[0]);
  }
  const Company company(bench);
  for (const std::string& maker : protocol::makers_of(bench.api, bench.contracts, kind)) {
    if (maker != function && !bench.contracts.at(maker).takes(kind) && makers.size() < kMostMakers &&
        !company.is_foreign(function, maker))
      add_once(makers, maker);
  }
  all.resize(makers.size(), all[0]);
  for (size_t i = 0; i < makers.size(); ++i) all[i].makers[kind] = {makers[i]};
  return makers.empty() ? std::vector<Protocol>{{.isf = function}} : all;
}

/// The object's maker only lends what another call of the program has made before.
bool is_roundabout(const Bench& bench, const Protocol& protocol, const Reading& reading) {
  return std::ranges::any_of(protocol.makers, [&](const auto& chosen) {
    const Contract& maker = bench.contracts.at(chosen.second[0]);
    const auto has_made_it = [&](const std::string& other) {
      return bench.contracts.at(other).result->is_owned() && reading.calls_of(other) > 0;
    };
    return maker.result->kind == chosen.first && !maker.result->is_owned() &&
           std::ranges::any_of(protocol::makers_of(bench.api, bench.contracts, chosen.first), has_made_it);
  });
}

/// An object may not be released while something is attached to it. What detaches that takes only the object,
/// and the same clients call it.
Strings undoers_of(const Bench& bench, const protocol::Step& step) {
  const auto given = bench.contracts.at(step.function).standing(Shape::kHandle);
  Strings names;
  for (const contracts::Story& story :
       given.empty() ? std::vector<contracts::Story>() : bench.api.usage.stories()) {
    for (auto use = std::ranges::find(story, step.function, &contracts::Episode::function);
         use != story.end(); ++use) {
      const auto known = bench.contracts.find(use->function);
      if (known != bench.contracts.end() && use->function != step.function &&
          known->second.parameters.size() == 1 && known->second.takes(given[0]->kind) &&
          !known->second.parameters[0]->is_consumed())
        add_once(names, use->function);
    }
  }
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& name) { return contracts::likeness(name, step.function); });
  names.resize(std::min(names.size(), kMostUndoers));
  return names;
}

/// Only the way in gets the document, so no maker may read one.
void keep_makers_from_reading(Bench& bench, const std::string& function) {
  for (auto& [name, contract] : bench.contracts) {
    // A callback may as well take output as deliver data, and the guess must not cost an object its maker.
    const auto takes_data = [](const contracts::Opening& opening) {
      return opening.claim->shape != Shape::kCallback &&
             (opening.claim->shape != Shape::kInput || opening.claim->spare == 0);
    };
    if (name != function && !contract.standing(Shape::kProduct).empty())
      contract.way_in = std::ranges::any_of(contract.openings, takes_data) && contract.takes_data();
  }
}

int merit(const Way& way) {
  return way.obstacle.empty() ? 1 + way.sensitivity : 0;
}

class WayInFinder {
 public:
  WayInFinder(Bench bench, const std::string& function, const contracts::Opening& opening)
      : bench_(std::move(bench)),
        way_({function, bench_.api.function(function).parameters[opening.parameter].name}),
        position_(opening.parameter) {
    bench_.contracts.at(function).parameters[opening.parameter] = opening.claim;
    keep_makers_from_reading(bench_, function);
    stories_ = protocol::clients_protocols(bench_.api, bench_.contracts, function);
  }

  Entry run(const Edges& known, bool is_kept) {
    // Until something works, there is nothing better to spend time on.
    bench_.allowance = bench_.spent + (known.empty() ? 4 : 1) * kAllowance;
    const std::optional<Protocol> bare = best_beginning();
    if (!bare) return {way_};
    const Growth alone(bench_, *bare);
    // A client's earlier calls may also be those that recover from another document, so both are tried.
    const std::optional<Entry> told = is_kept && !alone.reading().looks_at_content()
                                          ? WayInFinder(*this).with_whole_story(*bare)
                                          : std::nullopt;
    const Entry entry = grown(*bare, alone, known, is_kept);
    return told && merit(told->way) > merit(entry.way) ? *told : entry;
  }

  Entry run(const Lineage& lineage) {
    bench_.allowance = bench_.spent + 2 * kAllowance;
    for (const auto& [name, contract] : lineage.contracts) bench_.contracts.at(name) = contract;
    const Protocol protocol = {.isf = way_.function, .preparation = lineage.steps, .makers = lineage.makers};
    Settlement settlement = settle(bench_, protocol, way_.function, kAttemptsAtAWayIn);
    way_.obstacle = settlement.obstacle;
    if (!settlement.reading) return {way_};
    deepened(bench_, protocol, way_.function, std::move(*settlement.reading));
    Growth growth(bench_, protocol);
    growth.screen(kScreeningOfAWayIn);
    return finished(growth);
  }

 private:
  Entry grown(const Protocol& bare, const Growth& alone, const Edges& known, bool is_kept) {
    const bool blind = alone.reading().sensitivity() < 2;
    if (blind ? !is_kept
              : fresh_among(alone.reading().edges, known) * 5 < std::ssize(known) && !known.empty())
      return finished(alone);
    std::optional<Growth> best;
    stories_.resize(std::clamp<size_t>(stories_.size(), 1, blind ? kMostPreparations : 1));
    for (const Protocol& story : stories_) {
      Protocol start = bare;
      start.makers.insert(story.makers.begin(), story.makers.end());
      Growth growth(bench_, start);
      growth.follow(story.preparation, story.endings.empty() ? protocol::Steps() : story.endings[0]);
      if (!best || growth.reading().edges.size() > best->reading().edges.size()) best.emplace(growth);
    }
    const bool has_objects = !kinds_on_path(bench_.contracts, bare).empty();
    for (int step = 0; step < kStepsToFindTheReader && has_objects && best->reading().sensitivity() < 2;
         ++step) {
      if (!best->add_best_step({}, true, kSecond / (known.empty() ? 3 : 8))) break;
    }
    if (best->protocol().path().size() > 1) best->screen(kScreeningOfAWayIn);
    return finished(*best);
  }

  /// A null pointer may be a part of the object that some setter supplies. Keeps the one that leads furthest,
  /// since another may only have the document refused sooner.
  Settlement with_forerunner(Protocol& protocol) {
    Settlement best;
    Protocol prepared = protocol;
    for (const std::string& setter : Company(bench_).forerunners_of(way_.function)) {
      prepared.preparation = {{setter}};
      Settlement settlement = settle(bench_, prepared, way_.function, kAttemptsAtAWayIn / 6);
      if (settlement.reading && settlement.reading->looks_at_content() &&
          (!best.reading || settlement.reading->edges.size() > best.reading->edges.size()))
        std::tie(best, protocol) = std::tie(settlement, prepared);
    }
    return best;
  }

  /// A writer may ignore its data until the last of several preparations, and fail where some are missing.
  /// Then no step shows a gain by itself, so a client's are taken all at once.
  std::optional<Entry> with_whole_story(const Protocol& bare) {
    size_t tried = 0;
    for (const Protocol& story : stories_) {
      if (story.preparation.size() < kStepsOfALongStory || ++tried > kMostLongStories) continue;
      Protocol whole = {.isf = way_.function, .preparation = story.preparation, .makers = story.makers};
      whole.makers.insert(bare.makers.begin(), bare.makers.end());
      const contracts::Contracts before = bench_.contracts;
      const Settlement settlement = settle(bench_, whole, way_.function, kAttemptsAtAWayIn / 3);
      if (settlement.reading && settlement.reading->looks_at_content()) {
        Growth growth(bench_, whole);
        growth.follow({}, story.endings.empty() ? protocol::Steps() : story.endings[0]);
        growth.screen(kScreeningOfAWayIn);
        return finished(growth);
      }
      bench_.contracts = before;
    }
    return std::nullopt;
  }

  /// Leaves the protocol as it is, unless the way in then looks at its document.
  std::optional<Settlement> with_start_up(Protocol& protocol, bool is_needed) {
    for (const protocol::Step& step : is_needed ? start_ups(bench_) : plain_start_ups(bench_)) {
      if (contains(protocol.path(), step.function)) break;
      Protocol started = protocol;
      started.preparation.insert(started.preparation.begin(), step);
      const Contract before = bench_.contracts.at(way_.function);
      Settlement settlement = settle(bench_, started, way_.function, kAttemptsAtAWayIn / 3);
      if (settlement.reading && settlement.reading->looks_at_content()) {
        protocol = std::move(started);
        return settlement;
      }
      bench_.contracts.at(way_.function) = before;
    }
    return std::nullopt;
  }

  /// Only valid documents may get as far as that.
  void screen(Protocol& protocol) {
    screen_and_mend(bench_, protocol, kScreeningOfAWayIn);
    if (bench_.stranded.empty() || !protocol.preparation.empty()) return;
    const Strings witnesses = std::exchange(bench_.witnesses, bench_.stranded);
    const bool is_mended = with_forerunner(protocol).reading.has_value();
    bench_.witnesses = witnesses;
    if (is_mended) screen_and_mend(bench_, protocol, kScreeningOfAWayIn);
  }

  /// Where the bare call fails, the calls that clients make before it may be what it lacks.
  std::optional<Reading> settled(Protocol& protocol) {
    Settlement settlement = settle(bench_, protocol, way_.function, kAttemptsAtAWayIn);
    if (way_.obstacle.empty()) way_.obstacle = settlement.obstacle;
    for (const std::string& tried : settlement.tried) add_once(way_.tried, tried);
    const bool works = settlement.reading && settlement.reading->looks_at_content();
    settlement = with_start_up(protocol, !works).value_or(std::move(settlement));
    // The commonest story may be that of a function whose caller has done a part.
    std::vector<Protocol> stories = stories_;
    std::ranges::stable_sort(stories, std::greater(),
                             [](const Protocol& one) { return one.preparation.size(); });
    stories.resize(std::min(stories.size(), kMostPreparations - 1));
    for (const Protocol& story : stories) {
      if (settlement.reading || story.preparation.empty()) break;
      protocol.preparation = story.preparation;
      settlement = settle(bench_, protocol, way_.function, kAttemptsAtAWayIn);
      for (const std::string& undo :
           settlement.reading ? Strings() : undoers_of(bench_, story.preparation.back())) {
        protocol.preparation.back().undo = undo;
        settlement = settle(bench_, protocol, way_.function, kAttemptsAtAWayIn / 3);
        if (settlement.reading) break;
      }
    }
    if (!settlement.reading && settlement.met_null) settlement = with_forerunner(protocol);
    if (!settlement.reading) return std::nullopt;
    if (!settlement.reading->looks_at_content())
      settlement.reading =
          with_reading_mode(bench_, protocol, *settlement.reading).value_or(*settlement.reading);
    deepened(bench_, protocol, way_.function, std::move(*settlement.reading));
    return bench_.read(protocol, nullptr, true);
  }

  std::optional<Protocol> best_beginning() {
    std::optional<Protocol> best;
    size_t most = 0;
    // What had to be given up on the wrong sort of object may hold on the right one.
    const Contract untried = bench_.contracts.at(way_.function);
    Contract of_best = untried;
    Strings documents = bench_.documents;
    for (Protocol protocol : beginnings(bench_, way_.function, stories_)) {
      if (best && bench_.is_overdrawn()) break;
      Contract& contract = bench_.contracts.at(way_.function) = untried;
      std::optional<Reading> reading = settled(protocol);
      if (best && reading && is_roundabout(bench_, protocol, *reading)) continue;
      if (reading && (!best || (reading->sensitivity() > 1 && most < kEdgesOfADeepRun))) {
        screen(protocol);
        reading = bench_.read(protocol, nullptr, true);
      }
      // A maker's own code says nothing of how well its object suits the way in.
      const size_t depth = reading ? reading->sensitivity() < 2 ? 0 : reading->edges.size() : 0;
      if (reading && (!best || depth > most * 11 / 10))
        std::tie(best, most, of_best, documents) = std::tuple(protocol, depth, contract, bench_.documents);
    }
    bench_.contracts.at(way_.function) = of_best;
    bench_.documents = documents;
    return best;
  }

  /// Junk that is shorter than a header is refused unread.
  bool looks_at_long_content(const Protocol& protocol) {
    const protocol::Focus pinned;
    Strings inputs;
    for (const char filler : {'q', 'q', 'Z'}) inputs.push_back(input_of(std::string(kLongestHeader, filler)));
    const std::vector<executor::Run> runs =
        bench_.read(protocol, &pinned, inputs, {.budget = kScreeningOfAWayIn}).runs;
    return runs.size() == inputs.size() && !runs[2].fault && runs[1].compared != runs[2].compared;
  }

  /// An input that has no second document gives its first to the calls that take other data too.
  bool looks_only_at_other_data(const Protocol& protocol) {
    const protocol::Focus pinned;
    if (bench_.documents.empty() ||
        !mentions_second(protocol::compose(bench_.api, bench_.contracts, protocol, &pinned)))
      return false;
    Strings firsts = {"qq", "qq", "Zw"};
    append(firsts, bench_.documents);
    Strings inputs;
    for (const std::string& first : firsts)
      inputs.push_back(input_of(first + std::string(program::kSeparator) + bench_.documents[0]));
    const std::vector<executor::Run> runs =
        bench_.read(protocol, &pinned, inputs, {.budget = kSecond / 5}).runs;
    return runs.size() == inputs.size() && runs[1].compared == runs[2].compared &&
           std::all_of(runs.begin() + 1, runs.end(),
                       [&](const executor::Run& run) { return run.edges == runs[1].edges; });
  }

  bool reads_the_document(const Growth& growth) {
    if (contracts::is_hinted_entry(bench_.api.project.hints, way_.function)) return true;
    return growth.reading().looks_at_content() ? !looks_only_at_other_data(growth.protocol())
                                               : looks_at_long_content(growth.protocol());
  }

  Entry finished(const Growth& growth) {
    const Reading& reading = growth.reading();
    if (!reads_the_document(growth)) {
      // A hypothesis under which the document is ignored has mended nothing, so the first failure stands.
      if (bench_.contracts.at(way_.function).parameters[position_].chosen == 0 || way_.obstacle.empty())
        way_.obstacle = fmt::format("what `{}` holds changes nothing that it does", way_.parameter);
      return {way_};
    }
    way_.obstacle.clear();
    rule_out_empty_document(bench_, growth.protocol(), reading);
    way_.protocol = growth.protocol();
    std::erase_if(way_.protocol.endings, [](const protocol::Steps& ending) { return ending.empty(); });
    way_.edges = reading.edges;
    way_.sensitivity = reading.sensitivity();
    way_.leaking = bench_.leaking;
    Strings needed =
        program::called_functions(protocol::compose(bench_.api, bench_.contracts, way_.protocol));
    append(needed, way_.protocol.path());
    for (const std::string& name : needed) {
      if (bench_.contracts.contains(name)) way_.contracts[name] = bench_.contracts.at(name);
    }
    bench_.keep_outputs = true;
    Strings outputs;
    for (const executor::Run& run : bench_.read(way_.protocol, nullptr, true).runs) {
      for (const std::string& output : run.accepted && !run.fault ? run.outputs : Strings()) {
        if (output.size() >= kShortestOutput && outputs.size() < kMostOutputs) add_once(outputs, output);
      }
    }
    return {way_, outputs};
  }

  Bench bench_;
  Way way_;
  const size_t position_;
  std::vector<Protocol> stories_;
};

}  // namespace

Entry find_entry(const Bench& bench, const std::string& function, const Edges& known) {
  std::vector<contracts::Opening> openings = bench.contracts.at(function).openings;
  const std::vector<facts::Parameter>& parameters = bench.api.function(function).parameters;
  std::ranges::stable_sort(openings, std::greater(), [&](const contracts::Opening& opening) {
    const facts::Parameter& parameter = parameters[opening.parameter];
    return std::tuple(opening.claim->shape != Shape::kInput || opening.claim->spare == 0,
                      bench.api.shape(parameter.type).constant, !parameter.is(facts::Use::kWritten),
                      parameter.examined);
  });
  openings.resize(std::min(openings.size(), kMostOpenings));
  std::optional<Entry> best;
  for (const contracts::Opening& opening : openings) {
    // A label that is kept is seldom the document, whereas a buffer or a file may be read later.
    const bool is_kept = opening.claim->shape != Shape::kInput || opening.claim->spare == 0 ||
                         parameters[opening.parameter].is(facts::Use::kStored) || &opening == openings.data();
    const bool written = parameters[opening.parameter].is(facts::Use::kWritten) &&
                         !bench.api.shape(parameters[opening.parameter].type).constant;
    if (best && best->way.obstacle.empty() && (best->way.sensitivity > 100 || written)) break;
    Entry entry = WayInFinder(bench, function, opening).run(known, is_kept);
    if (merit(entry.way) < kSensitivityOfARefusal) {
      for (const Lineage& lineage : lineages_of(bench, function, opening.parameter)) {
        Entry prepared = WayInFinder(bench, function, opening).run(lineage);
        if (merit(prepared.way) > 2 * merit(entry.way)) entry = std::move(prepared);
      }
    }
    if (!best || merit(entry.way) > merit(best->way) * 5 / 4) best = std::move(entry);
  }
  return std::move(*best);
}

Way deepened_by(const Bench& bench, const Way& way, const Lineage& lineage) {
  for (const contracts::Opening& opening : bench.contracts.at(way.function).openings) {
    if (bench.api.function(way.function).parameters[opening.parameter].name != way.parameter) continue;
    Way prepared = WayInFinder(bench, way.function, opening).run(lineage).way;
    if (merit(prepared) >= merit(way)) return prepared;
  }
  return way;
}

bool gains_by(Bench bench, const Way& way, const Strings& documents) {
  if (!way.obstacle.empty()) return false;
  for (const auto& [name, contract] : way.contracts) bench.contracts[name] = contract;
  bench.leaking = way.leaking;
  Strings inputs;
  for (const std::string& document : documents) inputs.push_back(input_of(document));
  const protocol::Focus pinned;
  const Reading reading =
      bench.read(way.protocol, &pinned, inputs, {.budget = kScreeningOfAWayIn, .faults = 4});
  return fresh_among(reading.edges, way.edges) >= std::max(std::ssize(way.edges) / 3, 1L);
}

}  // namespace lorimer::probe

#include "learn/probe/settle.h"

#include <deque>

#include "learn/contracts/lexicon.h"
#include "learn/contracts/outcomes.h"
#include "learn/probe/sizes.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Contract;
using contracts::Expression;
using contracts::Hypothesis;
using contracts::Shape;
using program::Form;

constexpr int kMakersTried = 3;
constexpr size_t kMostStatuses = 4;

constexpr int kFailuresOfAMaker = 6;
constexpr size_t kMostValuesTried = 48;
constexpr size_t kRivalsTried = 4;

using Experiment = std::function<Reading()>;
/// The hypotheses that differ from those at the start.
using Trail = std::map<Claim*, size_t>;

bool is_list(const Expression& value) {
  return value.form == Form::kOneOf || value.form == Form::kAnyOf;
}

void list_values(const Expression& value, contracts::Expressions& values) {
  for (const Expression& operand : value.operands)
    is_list(operand) ? list_values(operand, values) : values.push_back(operand);
}

void erase_value(Expression& list, const Expression& value) {
  std::erase_if(list.operands, [&](Expression& operand) {
    if (is_list(operand)) erase_value(operand, value);
    return is_list(operand)
               ? operand.operands.empty()
               : operand.form == value.form && operand.name == value.name && operand.number == value.number;
  });
}

class Search {
 public:
  Search(Bench& bench, const Protocol& protocol, const std::string& function, Experiment experiment,
         bool fits_success)
      : bench_(bench),
        protocol_(protocol),
        function_(function),
        experiment_(std::move(experiment)),
        fits_success_(fits_success) {}

  /// Returns the function that the last failure spoke against, if no hypotheses hold.
  std::string run(int attempts, Settlement& settlement) {
    std::deque<Trail> waiting = {{}};
    std::set<Trail> seen;
    std::optional<Trail> leaky;
    std::string blamed = function_;
    int makers_failures = 0;
    for (std::string last_why; attempts > 0 && !waiting.empty(); --attempts) {
      const Trail trail = waiting.front();
      waiting.pop_front();
      take(trail);
      Reading reading = observe();
      const std::optional<Trouble> trouble = trouble_in(bench_, protocol_, reading, function_);
      if (!trouble) {
        settlement.reading = with_fewest_changes(trail, std::move(reading));
        return "";
      }
      if (settlement.obstacle.empty()) settlement.obstacle = trouble->why;
      if (trouble->hidden_leak && !leaky && contains(protocol_.path(), function_)) leaky = trail;
      blamed = trouble->function;
      // Another maker is a better bet than a long search for this one's arguments.
      if (blamed != function_ && ++makers_failures > kFailuresOfAMaker) break;
      std::vector<Trail> next = after(trail, *trouble, settlement);
      std::erase_if(next, [&](const Trail& one) { return !seen.insert(one).second; });
      // A failure of another sort means that the last change mended something.
      waiting.insert(std::exchange(last_why, trouble->why) != trouble->why || next.size() == 1
                         ? waiting.begin()
                         : waiting.end(),
                     next.begin(), next.end());
    }
    if (leaky && tolerate_leak(*leaky, settlement)) return "";
    take({});
    return blamed;
  }

 private:
  void take(const Trail& trail) {
    for (const auto& [claim, first] : start_) claim->chosen = trail.contains(claim) ? trail.at(claim) : first;
  }

  Reading observe() {
    Reading reading = experiment_();
    return fits_success_ && fit_success(bench_, reading, function_) ? experiment_() : reading;
  }

  /// A hypothesis that was given up on the way may have been innocent.
  Reading with_fewest_changes(Trail trail, Reading reading) {
    for (Claim* claim : doubted_) {
      if (trail.size() < 2 || !trail.contains(claim)) continue;
      Trail fewer = trail;
      fewer.erase(claim);
      take(fewer);
      Reading other = experiment_();
      if (trouble_in(bench_, protocol_, other, function_)) continue;
      trail = std::move(fewer);
      reading = std::move(other);
    }
    take(trail);
    return reading;
  }

  /// No release mends it, so it is the library's own. The trial will make a finding of it.
  bool tolerate_leak(const Trail& trail, Settlement& settlement) {
    take(trail);
    const Contract& contract = bench_.contracts.at(function_);
    if (function_ != protocol_.isf || !is_vouched(bench_.api, contract)) return false;
    bench_.leaking.push_back(function_);
    Reading reading = observe();
    if (!trouble_in(bench_, protocol_, reading, function_)) settlement.reading = std::move(reading);
    if (!settlement.reading) bench_.leaking.pop_back();
    return settlement.reading.has_value();
  }

  std::vector<Trail> after(const Trail& trail, const Trouble& trouble, Settlement& settlement) {
    std::vector<Trail> next;
    for (Claim* claim : trouble.suspects) {
      if (start_.try_emplace(claim, claim->chosen).second) doubted_.push_back(claim);
      if (claim == trouble.suspects[0])
        add_once(settlement.tried, fmt::format("{}: {}", described(trouble.function, *claim), trouble.why));
      if (widened_.insert({claim, claim->chosen}).second) propose_more(trouble, *claim);
      size_t other = claim->chosen + 1;
      while (trouble.lacks_object && other < claim->hypotheses.size() &&
             claim->hypotheses[other].shape == Shape::kHandle)
        ++other;
      if (other < claim->hypotheses.size()) next.emplace_back(trail)[claim] = other;
    }
    return next;
  }

  std::optional<size_t> position_of(const std::string& function, const Claim& claim) const {
    const std::vector<Claim>& all = bench_.contracts.at(function).parameters;
    return &claim >= all.data() && &claim < all.data() + all.size()
               ? std::optional<size_t>(&claim - all.data())
               : std::nullopt;
  }

  std::string described(const std::string& function, const Claim& claim) const {
    const std::optional<size_t> position = position_of(function, claim);
    return fmt::format(
        "{} of {} {}",
        position ? "`" + bench_.api.function(function).parameters[*position].name + "`" : "the result",
        function, claim->evidence);
  }

  /// Hypotheses that only an experiment can form come right after the refuted one.
  void propose_more(const Trouble& trouble, Claim& claim) {
    contracts::Hypotheses more;
    const std::optional<size_t> position = position_of(trouble.function, claim);
    if (position && claim->shape == Shape::kOutput && !claim->value && claim->length.empty()) {
      more = measured_sizes(bench_, protocol_, trouble.function, *position);
    } else if (trouble.by_choice && is_list(claim->value) && claim->shape != Shape::kCallback) {
      more = without_failing_values(claim);
    }
    claim.hypotheses.insert(claim.hypotheses.begin() + claim.chosen + 1, more.begin(), more.end());
  }

  contracts::Hypotheses without_failing_values(Claim& claim) {
    Hypothesis narrowed = *claim;
    const Expression whole = claim->value;
    contracts::Expressions values;
    list_values(whole, values);
    if (values.size() > kMostValuesTried) return {};
    Strings failing;
    for (const Expression& value : values) {
      claim.hypotheses[claim.chosen].value = value;
      if (!trouble_in(bench_, protocol_, experiment_(), function_)) continue;
      erase_value(narrowed.value, value);
      failing.push_back(value.name.empty() ? std::to_string(value.number) : value.name);
    }
    claim.hypotheses[claim.chosen].value = whole;
    if (failing.empty() || failing.size() == values.size()) return {};
    narrowed.source = contracts::Source::kExperiment;
    narrowed.evidence += "; it fails with " + join(failing, ", ");
    return {narrowed};
  }

  Bench& bench_;
  const Protocol& protocol_;
  const std::string& function_;
  const Experiment experiment_;
  const bool fits_success_;
  Trail start_;
  /// In the order of their first doubt, which does not depend on their addresses.
  std::vector<Claim*> doubted_;
  std::set<std::pair<Claim*, size_t>> widened_;
};

Settlement settle_by(Bench& bench, const Protocol& protocol, const std::string& function, int attempts,
                     const Experiment& experiment) {
  Settlement settlement;
  // What held in one place may fail in another.
  const bool was_settled = std::exchange(bench.contracts.at(function).settled, false);
  for (int round = 0; round < kMakersTried; ++round) {
    const std::string blamed =
        Search(bench, protocol, function, experiment, !was_settled).run(attempts, settlement);
    if (blamed.empty() || blamed == function || contains(protocol.path(), blamed) ||
        bench.contracts.at(blamed).settled)
      break;
    bench.contracts.at(blamed).barren = true;
  }
  bench.contracts.at(function).settled = was_settled || settlement.reading;
  if (!settlement.reading) return settlement;
  for (const executor::Run& run : settlement.reading->runs) {
    for (const executor::Called& called : run.calls) {
      const auto known = bench.contracts.find(called.function);
      if (known != bench.contracts.end() && !known->second.standing(Shape::kProduct).empty())
        known->second.settled = true;
    }
  }
  return settlement;
}

bool is_open_question(const Hypothesis& standing, const Hypothesis& rival, bool on_path) {
  const Expression first = contracts::usual(standing.value);
  if (standing.shape == Shape::kChoice && first.form == Form::kNumber && rival.value.form == Form::kNumber)
    return on_path && first.name.empty() && rival.value.number != first.number &&
           standing.value.form != Form::kAnyOf;
  if (standing.shape == Shape::kCallback)
    return rival.shape == Shape::kCallback && rival.duty == standing.duty &&
           rival.releaser == standing.releaser;
  if (standing.document) return rival.shape != standing.shape || rival.length != standing.length;
  if (standing.shape != Shape::kOutput || rival.shape != Shape::kOutput) return false;
  return rival.length.empty() ? !standing.length.empty() && rival.source == contracts::Source::kExperiment
                              : rival.length != standing.length && !standing.sure;
}

/// A row's number, taken for a capacity, is refused and so never fails. A measured size becomes its rival.
void doubt_capacities(Bench& bench, const Protocol& protocol, const std::string& function) {
  std::vector<Claim>& claims = bench.contracts.at(function).parameters;
  for (size_t i = 0; i < claims.size(); ++i) {
    Claim& claim = claims[i];
    const auto unsized = std::ranges::find_if(claim.hypotheses, [](const Hypothesis& one) {
      return one.shape == Shape::kOutput && one.length.empty() && !one.value;
    });
    if (claim->shape != Shape::kOutput || claim->length.empty() || contracts::says(claim->length, "length") ||
        unsized == claim.hypotheses.end())
      continue;
    const size_t first = std::exchange(claim.chosen, unsized - claim.hypotheses.begin());
    const contracts::Hypotheses fits = measured_sizes(bench, protocol, function, i);
    claim.chosen = first;
    if (!fits.empty()) claim.hypotheses.insert(claim.hypotheses.begin() + first + 1, fits[0]);
  }
}

}  // namespace

Settlement settle(Bench& bench, const Protocol& protocol, const std::string& function, int attempts) {
  const protocol::Focus focus = {function};
  return settle_by(bench, protocol, function, attempts, [&] { return bench.read(protocol, &focus, true); });
}

Settlement settle_on(Bench& bench, const Protocol& protocol, const std::string& function,
                     const Strings& inputs, int attempts) {
  return settle_by(bench, protocol, function, attempts, [&] {
    try {
      return bench.read(protocol::compose(bench.api, bench.contracts, protocol), inputs,
                        {.budget = kSecond / 4});
    } catch (const protocol::Unfit& unfit) {
      return Reading{.unfit = unfit};
    }
  });
}

void screen_and_mend(Bench& bench, const Protocol& protocol, Work budget) {
  const Strings witnesses = bench.witnesses;
  bool mended = false;
  for (const std::string& function : bench.screen(protocol, budget))
    mended |= bench.contracts.contains(function) &&
              settle(bench, protocol, function, 2 * kFailuresOfAMaker).reading;
  if (mended) bench.screen(protocol, budget);
  bench.witnesses = witnesses;
}

Reading deepened(Bench& bench, const Protocol& protocol, const std::string& function, Reading reading) {
  const protocol::Focus focus = {function};
  const auto depth = [](const Reading& one) {
    Edges plain;
    for (size_t i = 0; i < one.runs.size(); ++i)
      plain = has_choices(one.inputs[i]) ? plain : united(plain, one.runs[i].edges);
    return plain.size();
  };
  doubt_capacities(bench, protocol, function);
  std::vector<Claim*> claims;
  for (Claim& claim : bench.contracts.at(function).parameters) claims.push_back(&claim);
  // A maker's callback shows what it should answer only once the object is used.
  for (auto& [name, maker] : bench.contracts) {
    for (Claim& claim : maker.parameters) {
      if (claim->shape == Shape::kCallback && function == protocol.isf && name != function &&
          reading.calls_of(name) > 0)
        claims.push_back(&claim);
    }
  }
  for (Claim* open : claims) {
    Claim& claim = *open;
    const size_t first = claim.chosen;
    size_t best = first;
    for (size_t rival = first + 1; rival < std::min(claim.hypotheses.size(), first + 1 + kRivalsTried);
         ++rival) {
      if (!is_open_question(claim.hypotheses[first], claim.hypotheses[rival],
                            contains(protocol.path(), function)))
        continue;
      claim.chosen = rival;
      Reading other = bench.read(protocol, &focus, true);
      // A wrong number also runs more code: that which deals with it.
      const size_t margin = claim->shape == Shape::kChoice ? 4 : 20;
      if (trouble_in(bench, protocol, other, function) ||
          depth(other) <= depth(reading) + depth(reading) / margin + 1)
        continue;
      best = rival;
      reading = std::move(other);
    }
    claim.chosen = best;
    // The better number becomes the default, and the others remain choices.
    Hypothesis wider = claim.hypotheses[first];
    if (best == first || wider.shape != Shape::kChoice || wider.value.form == Form::kNumber) continue;
    wider.value = contracts::one_of({claim->value, wider.value});
    claim.adopt(wider);
  }
  return reading;
}

bool fit_success(Bench& bench, const Reading& reading, const std::string& function) {
  Claim& claim = bench.contracts.at(function).success;
  const facts::Function& declared = bench.api.function(function);
  if (claim.hypotheses.size() < 3) return false;
  std::vector<std::pair<long, double>> valid;
  std::vector<long> junk;
  std::set<long> results;
  for (size_t i = 0; i < reading.runs.size(); ++i) {
    const auto called = std::ranges::find(reading.runs[i].calls, function, &executor::Called::function);
    if (called == reading.runs[i].calls.end() || !called->returned || has_choices(reading.inputs[i]))
      continue;
    results.insert(called->result);
    const auto depth = static_cast<double>(reading.runs[i].edges.size());
    if (!is_junk(reading.inputs[i])) valid.emplace_back(called->result, depth * depth);
    if (document_of(reading.inputs[i]).size() > 1 && is_junk(reading.inputs[i]))
      junk.push_back(called->result);
  }
  const bool reads = std::ranges::any_of(bench.contracts.at(function).parameters,
                                         [](const Claim& one) { return one->document; });
  const auto score = [&](const Hypothesis& test) {
    double passing = 0;
    double all = 1e-9;
    for (const auto& [result, weight] : valid) {
      all += weight;
      passing += contracts::passes(test.value, result) ? weight : 0;
    }
    const auto refused =
        std::ranges::count_if(junk, [&](long result) { return !contracts::passes(test.value, result); });
    const auto holds = [&](long result) { return contracts::passes(test.value, result); };
    // Of few different results, some tell of failure.
    const bool vacuous =
        results.size() > 1 && results.size() <= kMostStatuses && std::ranges::all_of(results, holds);
    // Most documents may be invalid, whereas a later step mostly succeeds.
    const double agreement =
        reads ? std::max(passing / all, passing > 0 && refused > 0 ? 0.8 : 0) : 2 * passing / all;
    // Where results differ, a test that none passes has not told junk from anything.
    const bool blind =
        results.size() > kMostStatuses / 2 && std::ranges::none_of(results, holds) && *results.rbegin() > 0;
    // Where all junk gets one code and a document gets 0, the code is an error's.
    const bool inverted = reads && junk.size() > 1 && junk[0] != 1 && junk[0] == junk[1] && holds(junk[0]) &&
                          !holds(0) && std::ranges::count(valid, 0, &std::pair<long, double>::first) > 0;
    return contracts::support_for(bench.api, declared, test.value) + agreement - (inverted ? 1.5 : 0) -
           (vacuous && reads ? 0.6 : 0) +
           (blind ? 0 : 0.7) * static_cast<double>(refused) /
               static_cast<double>(std::max<size_t>(junk.size(), 1));
  };
  const size_t best = std::ranges::max_element(claim.hypotheses, {}, score) - claim.hypotheses.begin();
  return std::exchange(claim.chosen, best) != best;
}

std::optional<Reading> fit_loop(Bench& bench, const Protocol& looped, const std::string& function,
                                const Reading& once, int least_gain) {
  Claim& claim = bench.contracts.at(function).success;
  const protocol::Focus focus = {function};
  const size_t first = claim.chosen;
  std::optional<std::pair<size_t, Reading>> best;
  const auto merit = [&](const Reading& one) {
    return std::pair(one.edges.size() - one.edges.size() % 4, -one.calls_of(function));
  };
  for (size_t test = 0; test < claim.hypotheses.size(); ++test) {
    // A loop that no result ends is the last resort.
    if (!claim.hypotheses[test].value && claim.hypotheses.size() > 1) continue;
    claim.chosen = test;
    Reading reading = bench.read(looped, &focus, false);
    if (trouble_in(bench, looped, reading, function) || reading.calls_of(function) <= once.calls_of(function))
      continue;
    const auto ends_by_itself = [&](const executor::Run& run) {
      const auto turns = std::ranges::count(run.calls, function, &executor::Called::function);
      const size_t size = document_of(reading.inputs[&run - reading.runs.data()]).size();
      return turns > 1 && turns != protocol::kInnerTurns && static_cast<size_t>(turns) < size + 4 &&
             run.calls.size() < kCallsLogged;
    };
    // What succeeds for ever and yields nothing only does the same again.
    if (bench.contracts.at(function).standing(Shape::kOutput).empty() &&
        std::ranges::none_of(reading.runs, ends_by_itself))
      continue;
    if (!best || merit(reading) > merit(best->second)) best = {test, std::move(reading)};
  }
  const bool gains = best && fresh_among(best->second.edges, once.edges) >= least_gain;
  claim.chosen = gains ? best->first : first;
  return gains ? std::optional(std::move(best->second)) : std::nullopt;
}

}  // namespace lorimer::probe

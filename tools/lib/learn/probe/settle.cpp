#include "learn/probe/settle.h"

#include <deque>

#include "learn/probe/fitting.h"
#include "learn/probe/narrowing.h"
#include "learn/probe/sizes.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Contract;
using contracts::Shape;

constexpr int kMakersTried = 3;
constexpr int kFailuresOfAMaker = 6;
constexpr int kEdgesSpared = 20;

using Experiment = std::function<Reading()>;
/// The hypotheses that differ from those at the start.
using Trail = std::map<Claim*, size_t>;

/// The call itself went well.
bool is_of_ownership(const executor::Fault& fault) {
  return fault.cause == executor::Cause::kLeak || fault.cause == executor::Cause::kBadRelease;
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
    std::optional<std::pair<Trail, size_t>> leaky_step;
    std::optional<std::pair<Trail, Reading>> timid;
    std::string blamed = function_;
    int makers_failures = 0;
    for (std::string last_why; attempts > 0 && !waiting.empty(); --attempts) {
      if (bench_.is_overdrawn() && !waiting.front().empty()) break;
      const Trail trail = waiting.front();
      waiting.pop_front();
      take(trail);
      Reading reading = observe();
      const std::optional<Trouble> trouble = trouble_in(bench_, protocol_, reading, function_);
      if (!trouble && !is_timid(reading)) {
        settlement.reading = with_fewest_changes(trail, std::move(reading));
        return "";
      }
      if (!trouble) {
        if (!timid || reading.edges.size() > timid->second.edges.size()) timid = {trail, std::move(reading)};
        continue;
      }
      for (const executor::Run& run : reading.runs) {
        if (!run.fault || is_of_ownership(*run.fault)) refuted_edges_ = united(refuted_edges_, run.edges);
      }
      if (settlement.obstacle.empty())
        std::tie(settlement.obstacle, settlement.met_null) = std::tie(trouble->why, trouble->met_null);
      if (trouble->hidden_leak && !leaky && contains(protocol_.path(), function_)) leaky = trail;
      if (!leaky_step && only_leaks(reading)) leaky_step = {trail, reading.edges.size()};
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
    if (timid) {
      settlement.reading = with_fewest_changes(timid->first, std::move(timid->second));
      return "";
    }
    if (leaky && tolerate_leak(*leaky, settlement)) return "";
    if (leaky_step) {
      take(leaky_step->first);
      settlement.reading = on_other_documents(leaky_step->second);
      if (settlement.reading) return "";
    }
    take({});
    return blamed;
  }

 private:
  void take(const Trail& trail) {
    for (const auto& [claim, first] : start_) claim->chosen = trail.contains(claim) ? trail.at(claim) : first;
  }

  /// Any fault ends once the call is refused at its door. That is the last resort.
  bool is_timid(const Reading& reading) const {
    return fresh_among(refuted_edges_, reading.edges) >
           std::clamp(bench_.api.reach(function_) / 4, 2, kEdgesSpared);
  }

  Reading observe() {
    Reading reading = experiment_();
    const bool is_doubted = start_.contains(&bench_.contracts.at(function_).success);
    return fits_success_ && !is_doubted && fit_success(bench_, reading, function_) ? experiment_() : reading;
  }

  /// A hypothesis that was given up on the way may have been innocent.
  Reading with_fewest_changes(Trail trail, Reading reading) {
    for (Claim* claim : doubted_) {
      const contracts::Hypothesis& first = claim->hypotheses[start_.at(claim)];
      const bool is_counted = first.document && first.sure && !first.length.empty();
      if ((trail.size() < 2 && !is_counted) || !trail.contains(claim)) continue;
      Trail fewer = trail;
      fewer.erase(claim);
      take(fewer);
      std::optional<Reading> held = experiment_();
      // Where every known document is refused, a read past the end in the refusal looks like a missing
      // terminator.
      if (trouble_in(bench_, protocol_, *held, function_))
        held = is_counted ? on_other_documents(reading.edges.size()) : std::nullopt;
      if (!held) continue;
      trail = std::move(fewer);
      reading = std::move(*held);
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

  /// Whether a step that clients take fails in no other way than by losing memory.
  bool only_leaks(const Reading& reading) const {
    const auto passes_or_leaks = [](const executor::Run& run) {
      return !run.fault || run.fault->cause == executor::Cause::kLeak;
    };
    return function_ != protocol_.isf && contains(protocol_.path(), function_) &&
           bench_.api.usage.is_used(function_) && reading.calls_of(function_) > 0 &&
           std::ranges::all_of(reading.runs, passes_or_leaks);
  }

  /// A failure may be the doing of the documents at hand. If others go about as deep and pass, the
  /// experiments go on with those, and the trial will judge it.
  std::optional<Reading> on_other_documents(size_t depth) {
    const Strings documents = bench_.documents;
    const Strings witnesses = bench_.witnesses;
    bench_.screen(protocol_, kSecond / 2);
    bench_.witnesses = witnesses;
    Reading reading = observe();
    if (!trouble_in(bench_, protocol_, reading, function_) && reading.edges.size() * 4 >= depth * 3)
      return reading;
    bench_.documents = documents;
    return std::nullopt;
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

  /// The claim is one of the function that was blamed, or else of the one that is being settled.
  std::string described(const std::string& blamed, const Claim& claim) const {
    const bool is_own = position_of(function_, claim) || &claim == &bench_.contracts.at(function_).result;
    const std::string& function = is_own ? function_ : blamed;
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
      const auto fails = [&] { return trouble_in(bench_, protocol_, experiment_(), function_).has_value(); };
      if (const auto narrowed = without_failing_values(claim, fails)) more = {*narrowed};
    }
    claim.hypotheses.insert(claim.hypotheses.begin() + claim.chosen + 1, more.begin(), more.end());
  }

  Bench& bench_;
  const Protocol& protocol_;
  const std::string& function_;
  const Experiment experiment_;
  const bool fits_success_;
  Trail start_;
  /// What ran well under hypotheses that failed on other inputs.
  Edges refuted_edges_;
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

}  // namespace

Settlement settle(Bench& bench, const Protocol& protocol, const std::string& function, int attempts) {
  const protocol::Focus focus = {function};
  return settle_by(bench, protocol, function, attempts, [&] { return bench.read(protocol, &focus, true); });
}

Settlement settle_on(Bench& bench, const Protocol& protocol, const std::string& function,
                     const Strings& inputs, int attempts) {
  return settle_by(bench, protocol, function, attempts,
                   [&] { return bench.read(protocol, nullptr, inputs, {.budget = kSecond / 4}); });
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

}  // namespace lorimer::probe

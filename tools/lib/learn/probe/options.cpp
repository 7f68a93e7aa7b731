#include "learn/contracts/outcomes.h"
#include "learn/probe/breadth.h"
#include "learn/probe/dead_ends.h"
#include "learn/probe/eligibility.h"
#include "learn/probe/fitting.h"
#include "learn/probe/futility.h"
#include "learn/probe/growth.h"
#include "learn/probe/guards.h"
#include "learn/probe/moments.h"
#include "learn/probe/narrowing.h"
#include "learn/probe/properties.h"
#include "learn/probe/thrift.h"
#include "learn/probe/ways_back.h"
#include "learn/protocol/makers.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;
using protocol::Moment;
using protocol::Option;

constexpr int kAttemptsAtAnOption = 8;
constexpr size_t kMostPartners = 8;
/// A harness must stay short enough to review.
constexpr size_t kMostOptions = 110;
/// What a second moment must add: this many edges, or in a small library this share of them.
constexpr int kEdgesOfAnotherMoment = 4;
constexpr size_t kShareOfAnotherMoment = 50;
/// What a call runs that only refuses.
constexpr int kEdgesOfARefusal = 4;
/// On a blank object, a call runs under this share of what it can reach.
constexpr int kShareOfABlankCall = 6;
constexpr Work kBudgetForOptions = 12 * kSecond;

bool gives_only_null(const Reading& reading, const std::string& function) {
  return reading.calls_of(function) > 0 &&
         !reading.has_result(function, [](long result) { return result != 0; });
}

bool is_filled_in(const contracts::Api& api, const Contract& contract, const Hypothesis& product) {
  const std::vector<facts::Parameter>& declared = api.function(contract.function).parameters;
  for (size_t i = 0; i < declared.size(); ++i) {
    if (&*contract.parameters[i] == &product)
      return !product.is_owned() && api.shape(declared[i].type).pointers == 1;
  }
  return false;
}

class Vetter {
 public:
  Vetter(Bench& bench, Protocol& protocol, long effort, Omissions& omissions)
      : bench_(bench),
        protocol_(protocol),
        omissions_(omissions),
        end_(bench.spent + effort * kBudgetForOptions),
        eligibility_(bench, protocol),
        lasting_(kinds_on_path(bench.contracts, protocol, true)) {}

  /// Returns the options that were kept though they have only ever failed.
  std::set<std::string> run() {
    for (size_t ending = 0; ending < std::max<size_t>(protocol_.endings.size(), 1); ++ending) {
      Protocol path = protocol_;
      if (!protocol_.endings.empty()) path.endings = {protocol_.endings[ending]};
      const protocol::Focus pinned;
      ending_ = bench_.read(path, &pinned, true).edges;
      known_ = united(known_, ending_);
      Strings kinds = kinds_on_path(bench_.contracts, path);
      std::ranges::reverse(kinds);
      for (const std::string& kind : kinds) reach(kind, path);
    }
    of_path_ = known_;
    reach("", subjects_.empty() ? protocol_ : subjects_[0].way);
    for (size_t next = 0; next < subjects_.size();) {
      const Subject subject = subjects_[next++];
      ending_ = subject.ending;
      for (const std::string& function : eligibility_.functions_of(subject.kind)) {
        // As an option of that object, the call gets each one that the document has.
        const auto is_awaited = [&](const Subject& later) {
          const bool is_a_field =
              !later.way.options.empty() && contracts::is_accessor(later.way.options.back().function);
          return (later.is_barren || is_a_field) && bench_.contracts.at(function).takes(later.kind);
        };
        if (bench_.api.facts.cxx || std::none_of(subjects_.begin() + next, subjects_.end(), is_awaited))
          vet(function, subject.kind, subject.way);
      }
    }
    // The first call on an object is the default, which every seed makes.
    std::stable_partition(protocol_.options.begin(), protocol_.options.end(),
                          [&](const Option& option) { return !hindering_.contains(option.function); });
    return failing_;
  }

  size_t edges() const { return known_.size(); }

 private:
  /// A kind of object, with the shortest protocol that has one.
  struct Subject {
    std::string kind;
    Protocol way;
    /// The edges of that protocol's path.
    Edges ending;
    /// No run has had such an object, as where it is looked up by a name that no document holds.
    bool is_barren = false;
  };

  struct Held {
    Protocol protocol;
    Edges edges;
    bool is_barren = false;
  };

  void reach(const std::string& kind, const Protocol& way_there, bool is_barren = false) {
    const auto known = std::ranges::find(subjects_, kind, &Subject::kind);
    if (known == subjects_.end()) {
      subjects_.push_back({kind, way_there, ending_, is_barren});
    } else if (known->is_barren && !is_barren) {
      *known = {kind, way_there, ending_};
    }
  }

  /// Many a method only forwards, so in C++ the start of a function is no gain.
  int gain_in(Edges edges) const {
    if (bench_.api.facts.cxx) std::erase_if(edges, executor::is_entry);
    return fresh_among(edges, known_);
  }

  void vet(const std::string& function, const std::string& kind, const Protocol& way_there) {
    const bool on_path = contains(protocol_.path(), function);
    const std::string& made = bench_.contracts.at(function).result->kind;
    const bool leads_back = contracts::is_accessor(function) && !made.empty() && made != kind &&
                            std::ranges::any_of(subjects_, [&](const Subject& one) {
                              return one.kind == made && !one.is_barren;
                            });
    if (on_path || leads_back || std::ranges::count(protocol_.options, function, &Option::function) > 0)
      return;
    if (const std::string objection = eligibility_.objection_to(function, kind, way_there);
        !objection.empty()) {
      omissions_.try_emplace(function, objection);
      return;
    }
    if (bench_.spent > end_) {
      omissions_.try_emplace(function, "the effort was spent before its turn");
      return;
    }
    std::vector<Held> held;
    std::string unguarded;
    bool has_only_failed = true;
    for (const Moment moment : moments_for(bench_, function, kind, way_there)) {
      Protocol tried = way_there;
      tried.makers = protocol_.makers;
      tried.options.push_back({function, kind, moment, contracts::is_walk(bench_.api.function(function))});
      const bool first = !bench_.contracts.at(function).settled;
      fit_properties(bench_, tried, function);
      const Contract before = bench_.contracts.at(function);
      Settlement settled = settle(bench_, tried, function, kAttemptsAtAnOption);
      // An object that is not there yet at this moment must not become NULL at the others.
      if (!held.empty() && std::ranges::count_if(bench_.contracts.at(function).parameters, is_null_for_want) >
                               std::ranges::count_if(before.parameters, is_null_for_want)) {
        bench_.contracts.at(function) = before;
        continue;
      }
      if (!settled.reading && moment == Moment::kUse && held.empty()) unguarded = guard(tried, settled);
      if (!settled.reading) {
        omissions_.try_emplace(function, settled.obstacle);
        continue;
      }
      if (!made.empty() && gives_only_null(*settled.reading, function)) find_partner(tried, settled);
      Reading reading = first ? deepened(bench_, tried, function, std::move(*settled.reading))
                              : std::move(*settled.reading);
      const bool hinders = fresh_among(ending_, reading.edges) > gain_in(reading.edges);
      if (is_only_refused(function, reading, hinders) || stops_at_its_door(tried, reading)) {
        omissions_[function] = kAlwaysRefused;
        continue;
      }
      // What empties the document comes after the calls that look at it.
      if (hinders && moment == Moment::kAdjust && bench_.api.facts.cxx) continue;
      if (hinders && moment == Moment::kUse &&
          bench_.contracts.at(function).standing(Shape::kProduct).empty())
        hindering_.insert(function);
      if (moment == Moment::kUse || moment == Moment::kTurn) try_repeating(tried, reading);
      has_only_failed &= only_fails(function, reading);
      held.push_back({tried, reading.edges, !made.empty() && gives_only_null(reading, function)});
      // A setter without branches that holds before the document has nothing to do once that is read.
      if (moment == Moment::kInspect ||
          (moment == Moment::kConfigure && way_there.endings.empty() && bench_.api.reach(function) == 0))
        break;
    }
    if (!held.empty()) keep_best(held);
    if (!held.empty() && has_only_failed) failing_.insert(function);
    if (!unguarded.empty()) omissions_.try_emplace(function, unguarded);
  }

  /// A call on two objects of one kind may refuse an empty second one. Another maker's may do.
  void find_partner(Protocol& tried, Settlement& settled) {
    const Option& option = tried.options.back();
    const auto given = bench_.contracts.at(option.function).standing(Shape::kHandle);
    if (std::ranges::count(given, option.kind, &Hypothesis::kind) < 2 || contains(lasting_, option.kind) ||
        !partnered_.insert(option.kind).second)
      return;
    Strings makers = protocol::makers_of(bench_.api, bench_.contracts, option.kind);
    std::erase_if(makers, [&](const std::string& name) {
      const Contract& maker = bench_.contracts.at(name);
      return maker.takes_data() || maker.takes(option.kind) || name == protocol_.isf;
    });
    makers.resize(std::min(makers.size(), kMostPartners));
    for (const std::string& maker : makers) {
      Protocol other = tried;
      other.makers[option.kind] = {maker};
      Settlement next = settle(bench_, other, option.function, kAttemptsAtAnOption);
      if (!next.reading || gives_only_null(*next.reading, option.function)) continue;
      protocol_.makers[option.kind] = {maker};
      settled = std::move(next);
      tried = std::move(other);
      return;
    }
  }

  bool only_fails(const std::string& function, const Reading& reading) const {
    const facts::Shape result = bench_.api.shape(bench_.api.function(function).result);
    return result.is(facts::Shape::kInteger) && result.is_signed && reading.calls_of(function) > 0 &&
           !reading.has_result(function, [](long value) { return value >= 0; });
  }

  /// No better document would get it further: it lacks an object, or in C++ comes before any document, or
  /// only prints.
  bool stops_at_its_door(const Protocol& tried, const Reading& reading) const {
    const Option& option = tried.options.back();
    const int gain = gain_in(reading.edges);
    Strings at_hand = kinds_on_path(bench_.contracts, tried);
    at_hand.push_back(option.kind);
    const bool is_too_early = bench_.api.facts.cxx && option.moment == Moment::kConfigure &&
                              bench_.api.reach(option.function) > kEdgesOfARefusal * std::max(gain, 1);
    const bool gains_little = gain <= kEdgesOfARefusal;
    const bool is_far_short =
        (bench_.api.facts.cxx ||
         std::ranges::any_of(bench_.contracts.at(option.function).parameters, is_null_for_want)) &&
        gain * kShareOfABlankCall < bench_.api.reach(option.function);
    return (gains_little && (is_too_early || printers_.contains(option.function))) ||
           ((gains_little || is_far_short) && lacks_an_object(bench_, option.function, at_hand));
  }

  /// A call that is meant for another sort of object fails at its door, and may leave this one unfit for the
  /// rest of the path. A harmless one with much code behind it may only be waiting for a better document.
  bool is_only_refused(const std::string& function, const Reading& reading, bool hinders) const {
    const facts::Shape result = bench_.api.shape(bench_.api.function(function).result);
    if (result.pointers > 0) return hinders && gives_only_null(reading, function);
    const bool has_little_behind = bench_.api.reach(function) < kReachOfAGetter;
    return only_fails(function, reading) &&
           (hinders || (gain_in(reading.edges) <= kEdgesOfARefusal && has_little_behind));
  }

  /// Settles a call that failed anew, behind a test of its object's sort. Returns what that steps round.
  std::string guard(const Protocol& tried, Settlement& settled) {
    const Option& option = tried.options.back();
    const program::Expression test = fitted_guard(bench_, tried, option.function, option.kind);
    if (!test) return "";
    program::Expressions& preconditions = bench_.contracts.at(option.function).preconditions;
    preconditions.push_back(test);
    settled.reading = settle(bench_, tried, option.function, kAttemptsAtAnOption).reading;
    if (settled.reading)
      return fmt::format("on the objects that {} rules out: {}", test.operands[0].name, settled.obstacle);
    preconditions.pop_back();
    return "";
  }

  /// At its likeliest moment, and at each other where it reaches more.
  void keep_best(std::vector<Held>& held) {
    const std::string function = held[0].protocol.options.back().function;
    const auto products = bench_.contracts.at(function).standing(Shape::kProduct);
    std::ranges::stable_sort(held, std::greater(), [&](const auto& one) {
      return (gain_in(one.edges) + kEdgesOfAnotherMoment - 1) / kEdgesOfAnotherMoment;
    });
    omissions_[function] = "it reaches nothing new";
    for (auto& [tried, edges, is_barren] : held) {
      Option& option = tried.options.back();
      const bool first = &tried == &held[0].protocol;
      option.gain = gain_in(edges);
      option.worth = fresh_among(edges, of_path_);
      const int of_another_moment =
          std::clamp<int>(known_.size() / kShareOfAnotherMoment, 1, kEdgesOfAnotherMoment);
      const int least = !first ? of_another_moment : option.kind.empty() ? 2 : 1;
      if (option.gain < least && (products.empty() || !first)) continue;
      // What a call fills in for its caller is no substitute for the document's own.
      for (const Hypothesis* product : products)
        reach(product->kind, tried,
              is_barren || is_filled_in(bench_.api, bench_.contracts.at(function), *product));
      protocol_.options.push_back(option);
      known_ = united(known_, edges);
      omissions_.erase(function);
    }
  }

  void try_repeating(Protocol& tried, Reading& reading) {
    Option& option = tried.options.back();
    const Contract& contract = bench_.contracts.at(option.function);
    const bool yields = !contract.standing(Shape::kOutput).empty() ||
                        !contract.standing(Shape::kProduct).empty() || contract.parameters.size() == 1;
    if (!yields || !contract.success->value ||
        contracts::only_reads(bench_.api, bench_.api.function(option.function)))
      return;
    option.repeats = true;
    const protocol::Focus focus = {option.function};
    Protocol once = tried;
    once.options.back().repeats = false;
    // Output that comes in pieces is read to its end, however little code that adds.
    const int least_gain = contract.standing(Shape::kOutput).empty() ? kEdgesOfAnotherMoment : 1;
    const std::optional<Reading> looped =
        fit_loop(bench_, tried, option.function, bench_.read(once, &focus, false), least_gain);
    option.repeats = looped.has_value();
    if (looped) reading.edges = united(reading.edges, looped->edges);
  }

  Bench& bench_;
  Protocol& protocol_;
  Omissions& omissions_;
  const Work end_;
  const Eligibility eligibility_;
  const Strings lasting_;
  const std::unordered_map<std::string, contracts::CallGraph::Chain> printers_ = bench_.api.graph.callers_of(
      bench_.api.facts.cxx ? "printf puts" : "", contracts::CallGraph::Through::kCalls);
  std::vector<Subject> subjects_;
  /// Of the path with the ending that is being worked on, and with any.
  Edges ending_;
  Edges of_path_;
  /// The functions after which the path runs less.
  std::set<std::string> hindering_;
  std::set<std::string> failing_;
  /// The kinds for which a better second object has been looked for.
  std::set<std::string> partnered_;
  Edges known_;
};

/// No experiment meets every way in which such a call fails halfway, and the main job would follow it.
void heed_failed_adjustments(Bench& bench, const Protocol& protocol) {
  for (const Option& option : protocol.options) {
    contracts::Contract& contract = bench.contracts.at(option.function);
    if (option.moment != Moment::kAdjust || contract.fatal) continue;
    contract.fatal =
        contracts::ruinous_result_of(bench.api, bench.api.function(option.function), contract.success->value);
  }
}

}  // namespace

void add_options(Bench& bench, Protocol& protocol, long effort, Omissions& omissions) {
  Vetter vetter(bench, protocol, effort, omissions);
  const std::set<std::string> failing = vetter.run();
  drop_dead_ends(bench, protocol, omissions);
  mark_ways_back(bench, protocol);
  const auto worth = [&](const Option& option) {
    if (failing.contains(option.function) && option.gain <= 2 * kEdgesOfARefusal) return 0;
    const bool leads_on = !bench.contracts.at(option.function).standing(Shape::kProduct).empty();
    return option.gain + (leads_on || option.moment == Moment::kInspect ? kReachOfAGetter : 0);
  };
  const size_t most = kMostOptions * effort;
  while (static_cast<size_t>(std::ranges::count_if(
             protocol.options, [](const Option& one) { return one.moment != Moment::kInspect; })) > most) {
    const auto least = std::ranges::min_element(protocol.options, {}, worth);
    omissions[least->function] = kNotWorthItsLines;
    protocol.options.erase(least);
  }
  drop_wordy_options(bench, protocol, vetter.edges(), omissions);
  rule_out_counts(bench, protocol);
  heed_failed_adjustments(bench, protocol);
}

}  // namespace lorimer::probe

#include "learn/contracts/lexicon.h"
#include "learn/contracts/outcomes.h"
#include "learn/contracts/proposal.h"
#include "learn/probe/breadth.h"
#include "learn/probe/company.h"
#include "learn/probe/fitting.h"
#include "learn/probe/futility.h"
#include "learn/probe/growth.h"
#include "learn/probe/guards.h"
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

constexpr int kAttempts = 8;
constexpr size_t kMostPartners = 8;
/// A harness must stay short enough to review.
constexpr size_t kMostOptions = 110;
constexpr int kReachOfAGetter = 40;
constexpr int kReachOfASetter = 400;
/// What a second moment must add: this many edges, or in a small library this share of them.
constexpr int kEdgesOfAnotherMoment = 4;
constexpr size_t kShareOfAnotherMoment = 50;
/// What a call runs that only refuses.
constexpr int kEdgesOfARefusal = 4;
constexpr Work kBudget = 12 * kSecond;

bool gives_only_null(const Reading& reading, const std::string& function) {
  return reading.calls_of(function) > 0 &&
         !reading.has_result(function, [](long result) { return result != 0; });
}

/// By the kind of an item, the other kinds that a range loop draws such items from.
std::multimap<std::string, std::string> containers_in(const contracts::Api& api) {
  std::multimap<std::string, std::string> containers;
  for (const facts::Function& function : api.facts.functions) {
    if (!contracts::is_walk(function)) continue;
    const std::string container = api.kind_of(function.parameters[0].type);
    if (container != api.kind_of(function.result))
      containers.emplace(api.kind_of(function.result), container);
  }
  return containers;
}

class Vetter {
 public:
  Vetter(Bench& bench, Protocol& protocol, long effort, Omissions& omissions)
      : bench_(bench),
        protocol_(protocol),
        omissions_(omissions),
        end_(bench.spent + effort * kBudget),
        releasers_(contracts::releasers_in(bench.api, bench.contracts)),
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
      for (const std::string& function : functions_of(subject.kind)) vet(function, subject.kind, subject.way);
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

  bool is_switch(const Contract& contract) const {
    const facts::Function& function = bench_.api.function(contract.function);
    return function.parameters.size() == 1 && bench_.api.shape(function.parameters[0].type).is_number() &&
           bench_.api.shape(function.result).is(facts::Shape::kVoid) && bench_.api.reach(function.name) < 3;
  }

  /// No experiment shows that such a call ends its object, if it happens to free nothing.
  bool tears_down(const facts::Function& function) const {
    return function.parameters.size() == 1 && bench_.api.shape(function.result).is(facts::Shape::kVoid) &&
           bench_.api.reach(function.name) < 3 && contracts::says(function.name, "releasing");
  }

  /// A range loop may hold the object. Its container must not change, nor the iterator that it may lie in, as
  /// where a call writes a result to it.
  bool upsets_loop_over(const facts::Function& function, const std::string& kind) const {
    const auto [first, last] = containers_.equal_range(kind);
    return std::any_of(first, last, [&](const auto& entry) {
      return std::ranges::any_of(function.parameters, [&](const facts::Parameter& parameter) {
        const std::string changed =
            parameter.is(facts::Use::kWritten) ? bench_.api.kind_of(parameter.type) : "";
        return changed == entry.second || (changed == kind && &parameter != function.parameters.data());
      });
    });
  }

  /// An optional call gets a copy of the pointer, so the object's owner would keep the old one.
  bool may_replace(const std::string& function, const std::string& kind) const {
    const std::vector<facts::Parameter>& parameters = bench_.api.function(function).parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Hypothesis& given = *bench_.contracts.at(function).parameters[i];
      if (given.shape == Shape::kHandle && given.kind == kind && parameters[i].is(facts::Use::kWritten) &&
          bench_.api.shape(parameters[i].type).pointers == 2 &&
          parameters[i].pointee_uses.contains(facts::Use::kFreed))
        return true;
    }
    return false;
  }

  /// Many a method only forwards, so in C++ the start of a function is no gain.
  int gain_in(Edges edges) const {
    if (bench_.api.facts.cxx) std::erase_if(edges, executor::is_entry);
    return fresh_among(edges, known_);
  }

  Strings functions_of(const std::string& kind) const {
    Strings names;
    for (const auto& [name, contract] : bench_.contracts) {
      const facts::Function& function = bench_.api.function(name);
      const bool repeats_another =
          function.form == facts::Form::kMacro && bench_.contracts.contains(function.target);
      if (contract.excluded.empty() && !contract.way_in && name != protocol_.isf &&
          !releasers_.contains(name) && !tears_down(function) && !repeats_another &&
          !upsets_loop_over(function, kind) &&
          bench_.api.kind_of(function.result) != contracts::kJumpBuffer &&
          (kind.empty() ? is_switch(contract) : contract.takes(kind)))
        names.push_back(name);
    }
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
      return bench_.api.reach(name) + (bench_.api.usage.is_used(name) ? 200 : 0);
    });
    return names;
  }

  bool is_drawn_from(const std::string& kind, const Protocol& path) const {
    return !path.endings.empty() && std::ranges::any_of(path.endings[0], [&](const protocol::Step& step) {
      return step.repeats && bench_.contracts.at(step.function).takes(kind);
    });
  }

  /// A way in of C++ mostly puts its result in such an argument, and what that held before is lost.
  bool is_overwritten(const std::string& kind) const {
    const facts::Function& way_in = bench_.api.function(protocol_.isf);
    return way_in.native &&
           std::any_of(way_in.parameters.begin() + 1, way_in.parameters.end(), [&](const auto& one) {
             return one.is(facts::Use::kWritten) && bench_.api.kind_of(one.type) == kind;
           });
  }

  std::vector<Moment> moments_for(const std::string& function, const std::string& kind,
                                  const Protocol& way_there) const {
    const Contract& contract = bench_.contracts.at(function);
    const bool looks = contracts::only_reads(bench_.api, bench_.api.function(function));
    const bool makes = !contract.standing(Shape::kProduct).empty();
    const int reach = bench_.api.reach(function);
    if (kind.empty()) return {Moment::kConfigure};
    const bool plain = std::ranges::all_of(contract.parameters, [](const auto& claim) {
      return claim->shape == Shape::kHandle || claim->shape == Shape::kSlot;
    });
    // An exception would end the calls that follow it.
    const bool throws = bench_.api.function(function).native.value_or(facts::Native()).throws;
    if (looks && plain && !makes && !throws && reach < kReachOfAGetter &&
        contract.standing(Shape::kHandle).size() < 3)
      return {Moment::kInspect, Moment::kUse};
    std::vector<Moment> moments;
    if (!looks && !makes && way_there.options.empty()) {
      if (contains(lasting_, kind)) moments.push_back(Moment::kConfigure);
      if (!way_there.endings.empty()) moments.push_back(Moment::kAdjust);
    }
    // A method that runs much code is no setting, since C++ keeps those small.
    const bool sets = reach < (bench_.api.facts.cxx ? kReachOfAGetter : kReachOfASetter) &&
                      contract.standing(Shape::kOutput).empty() &&
                      (contract.parameters.size() > 1 || !contract.success->value);
    if (!sets && reach >= kReachOfASetter && !contract.standing(Shape::kOutput).empty()) moments.clear();
    moments.insert(sets && !is_overwritten(kind) ? moments.end() : moments.begin(), Moment::kUse);
    // What a loop has come to, such as the content of one member, is gone once it goes on.
    const bool yields =
        !contract.standing(Shape::kOutput).empty() || !contract.standing(Shape::kBytes).empty();
    if (yields && !looks && way_there.options.empty() && is_drawn_from(kind, way_there))
      moments.insert(moments.begin(), Moment::kTurn);
    return moments;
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
    if (company_.is_foreign(function, way_there)) {
      omissions_.try_emplace(function, "clients keep it to another sort of object");
      return;
    }
    if (reads_no_document(bench_, way_there, function) || finds_source_spent(bench_, way_there, function)) {
      omissions_.try_emplace(function, "it is another way to read a document, and would get none");
      return;
    }
    if (may_replace(function, kind)) {
      omissions_.try_emplace(function, "it may release its object, and put another in its place");
      return;
    }
    if (bench_.spent > end_) {
      omissions_.try_emplace(function, "the effort was spent before its turn");
      return;
    }
    std::vector<Held> held;
    std::string unguarded;
    bool has_only_failed = true;
    for (const Moment moment : moments_for(function, kind, way_there)) {
      Protocol tried = way_there;
      tried.makers = protocol_.makers;
      tried.options.push_back({function, kind, moment, contracts::is_walk(bench_.api.function(function))});
      const bool first = !bench_.contracts.at(function).settled;
      fit_properties(bench_, tried, function);
      Settlement settled = settle(bench_, tried, function, kAttempts);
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
        omissions_[function] = "it is always refused";
        continue;
      }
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
      Settlement next = settle(bench_, other, option.function, kAttempts);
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

  /// No better document would get it further: it lacks an object, or in C++ comes before any document.
  bool stops_at_its_door(const Protocol& tried, const Reading& reading) const {
    const Option& option = tried.options.back();
    const int gain = gain_in(reading.edges);
    Strings at_hand = kinds_on_path(bench_.contracts, tried);
    at_hand.push_back(option.kind);
    const bool is_too_early = bench_.api.facts.cxx && option.moment == Moment::kConfigure &&
                              bench_.api.reach(option.function) > kEdgesOfARefusal * std::max(gain, 1);
    return gain <= kEdgesOfARefusal && (is_too_early || lacks_an_object(bench_, option.function, at_hand));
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
    settled.reading = settle(bench_, tried, option.function, kAttempts).reading;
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
      for (const Hypothesis* product : products) reach(product->kind, tried, is_barren);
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
  const std::set<std::string> releasers_;
  const Strings lasting_;
  const std::multimap<std::string, std::string> containers_ = containers_in(bench_.api);
  const Company company_{bench_};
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

/// C++ has many ways to get one kind of object. One that adds nothing itself stays only if it is the first
/// way to an object that something is called on, or a loop.
void drop_dead_ends(const Bench& bench, Protocol& protocol) {
  for (size_t before = 0;
       bench.api.facts.cxx && std::exchange(before, protocol.options.size()) != protocol.options.size();) {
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
  // A field is worth following only to an object that a function is called on.
  for (const Option& getter : std::vector(protocol.options)) {
    const std::string& made = bench.contracts.at(getter.function).result->kind;
    const auto is_called_on = [&](const Option& other) {
      return other.kind == made && !contracts::is_accessor(other.function);
    };
    if (contracts::is_accessor(getter.function) && !made.empty() &&
        std::ranges::none_of(protocol.options, is_called_on))
      protocol.drop(getter.function);
  }
  drop_dead_ends(bench, protocol);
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

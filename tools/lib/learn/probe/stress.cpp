#include "learn/probe/stress.h"

#include "learn/contracts/api.h"
#include "learn/probe/narrowing.h"
#include "learn/probe/settle.h"
#include "learn/program/edit.h"

namespace lorimer::probe {
namespace {

using executor::Cause;
using executor::Fault;
using protocol::Option;

constexpr size_t kInputsOfARound = 400;
constexpr size_t kInputsOfARepeat = 120;
constexpr int kCleanRounds = 6;
constexpr int kMostFailures = 80;
constexpr int kAttemptsUnderStress = 5;
constexpr size_t kMostSuspects = 8;
/// A failure that needs more has not been narrowed down, so only the call that failed is known to matter.
constexpr size_t kMostAccomplices = 3;

class Stress {
 public:
  Stress(Bench& bench, Protocol& protocol, Omissions& omissions)
      : bench_(bench), protocol_(protocol), omissions_(omissions) {}

  Strings run(Work budget) {
    Strings documents = bench_.witnesses;
    append(documents, bench_.documents);
    documents.emplace_back("junk");
    Work end = bench_.spent + budget;
    for (int clean = 0, failures = 0; clean < kCleanRounds && bench_.spent < end && failures < kMostFailures;
         ++clean) {
      const program::Program program = protocol::compose(bench_.api, bench_.contracts, protocol_);
      const Reading reading =
          bench_.read(program, bench_.varied_inputs(kInputsOfARound, documents, true),
                      {.budget = budget / 3, .faults = 1 + 8 * static_cast<int>(excused_.size())});
      if (reading.unfit) throw protocol::Unfit(*reading.unfit);
      const auto failed = std::ranges::find_if(reading.runs, [&](const auto& run) {
        return run.fault && !excused_.contains(run.fault->signature);
      });
      if (failed == reading.runs.end()) continue;
      if (mend(program, *failed, reading.inputs[failed - reading.runs.begin()])) {
        suspects_.clear();
        excused_.clear();
      }
      ++failures;
      clean = -1;
      end = bench_.spent + budget;
    }
    return suspects_;
  }

  bool isolate(const std::string& input) {
    const program::Program program = protocol::compose(bench_.api, bench_.contracts, protocol_);
    Strings inputs = bench_.varied_inputs(3 * kInputsOfARound, {document_of(input)}, false);
    inputs.insert(inputs.begin(), input);
    const Reading reading = bench_.read(program, inputs, {.budget = kSecond / 2});
    is_blamed_ = true;
    return !reading.runs.empty() && reading.runs.back().fault &&
           mend(program, reading.runs.back(), reading.inputs.back());
  }

 private:
  bool fails_alike(const program::Program& program, const Strings& inputs, const Fault& fault) {
    return std::ranges::any_of(
        bench_.read(program, inputs, {.budget = kSecond / 6, .faults = 2}).runs,
        [&](const auto& run) { return run.fault && run.fault->signature == fault.signature; });
  }

  /// Those of the calls without which this very input passes. Random trailers would seldom meet a sequence
  /// again among many.
  Strings needed_on(program::Program program, const Strings& calls, const std::string& input,
                    const Fault& fault) {
    Strings needed;
    for (const std::string& function : Strings(calls.rbegin(), calls.rend())) {
      program::Program fewer = program::hollowed(program, function);
      if (fails_alike(fewer, {input}, fault)) {
        program = std::move(fewer);
      } else {
        needed.insert(needed.begin(), function);
      }
    }
    return needed;
  }

  /// The fewest optional calls with which such inputs still fail in the same way.
  Strings needed_by(const program::Program& whole, const executor::Run& failed, const Strings& inputs) {
    program::Program program = whole;
    const Strings optional = program::optional_calls(program);
    Strings ran;
    for (const std::string& function : optional) {
      const bool logged = std::ranges::count(failed.calls, function, &executor::Called::function) > 0;
      if (logged || function == failed.fault->function || contracts::is_accessor(function))
        ran.push_back(function);
    }
    // The time runs out where most of it is spent. The other calls are only bystanders.
    if (failed.fault->cause == Cause::kHang)
      return contains(ran, failed.fault->function) ? Strings{failed.fault->function} : ran;
    if (ran.size() > kMostAccomplices) ran = needed_on(whole, ran, inputs[0], *failed.fault);
    for (const std::string& function : optional) {
      if (!contains(ran, function)) program::cut(program, function);
    }
    const auto fails = [&](const program::Program& candidate) {
      return fails_alike(candidate, inputs, *failed.fault);
    };
    program = program::tidied(std::move(program), bench_.api.facts);
    if (!fails(program)) {
      // A call is not logged if what makes its argument fails first.
      if (!fails(whole)) return ran;
      program = whole;
    }
    return program::optional_calls(program::minimised(std::move(program), bench_.api.facts, fails));
  }

  /// Of calls that fail together, the one that is least worth keeping and changes something.
  std::string culprit_among(const Strings& functions, const Fault& fault) const {
    const auto guilt = [&](const std::string& function) {
      int gain = 0;
      int worth = 0;
      for (const Option& option : protocol_.options) {
        if (option.function != function) continue;
        gain += option.gain;
        worth = std::max(worth, option.worth);
      }
      const bool named = function == fault.function || function == fault.releaser || function == fault.giver;
      const bool changes = !contracts::only_reads(bench_.api, bench_.api.function(function));
      const bool leads_on = !bench_.contracts.at(function).standing(contracts::Shape::kProduct).empty();
      // An object that is made of another of its kind may share its parts, and opens no new calls.
      const contracts::Contract& contract = bench_.contracts.at(function);
      const bool derives = contract.result->is_owned() && contract.takes(contract.result->kind);
      const bool may_harm = derives || (changes && !leads_on);
      // It goes once the calls that went for its sake were worth more than itself.
      int lost = 0;
      for (const Option& option :
           may_harm&& accomplices_.contains(function) ? accomplices_.at(function) : std::vector<Option>())
        lost += option.gain + 1;
      const int earlier = std::max(lost - gain, 0);
      return std::tuple(earlier, named && functions.size() > kMostAccomplices + 1,
                        named || (changes && !leads_on), changes, -worth, -gain);
    };
    return std::ranges::max(functions, {}, guilt);
  }

  /// Says whether the program has changed.
  bool mend(const program::Program& program, const executor::Run& failed, const std::string& input) {
    const Fault& fault = *failed.fault;
    const std::string whole = document_of(input);
    if (fault.cause == Cause::kSideEffect && rule_out_side_effects(bench_, protocol_, whole)) return true;
    Strings inputs = bench_.varied_inputs(kInputsOfARepeat, {whole}, false);
    inputs.insert(inputs.begin(), input);
    const Strings needed = needed_by(program, failed, inputs);
    const bool vouched = std::ranges::all_of(
        needed, [&](const std::string& name) { return is_vouched(bench_.api, bench_.contracts.at(name)); });
    const bool slow = fault.cause == Cause::kHang || fault.cause == Cause::kOutOfMemory;
    const bool sequence_excused = fault.cause == Cause::kReleased || needed.size() < 2;
    const bool thrown_at_a_look =
        fault.cause == Cause::kThrow && std::ranges::all_of(needed, [&](const std::string& name) {
          return contracts::only_reads(bench_.api, bench_.api.function(name));
        });
    // A step that every input takes overruns the library's own memory, under a setting that clients use.
    const bool by_a_setting = vouched && needed.size() == 1 && needed[0].ends_with('=') &&
                              fault.cause == Cause::kOverrun && !fault.own_memory &&
                              contains(protocol_.path(), fault.function);
    const bool librarys =
        by_a_setting || (((vouched && sequence_excused) || thrown_at_a_look) && is_librarys(bench_, fault)) ||
        (slow && !contains(needed, fault.function)) || (fault.cause == Cause::kSideEffect && needed.empty());
    if (librarys && !is_blamed_) return excuse(fault, input);
    const bool is_unreleased =
        fault.cause == Cause::kLeak && !fault.giver.empty() &&
        (needed.empty() || (contains(needed, fault.giver) && resettled_[fault.giver] == 0));
    const std::string culprit = is_unreleased    ? fault.giver
                                : needed.empty() ? fault.function
                                                 : culprit_among(needed, fault);
    if (!bench_.contracts.contains(culprit)) return excuse(fault, input);
    Protocol fewest = protocol_;
    std::erase_if(fewest.options, [&](const Option& option) { return !contains(needed, option.function); });
    contracts::Contract& contract = bench_.contracts.at(culprit);
    if (!slow && resettled_[culprit]++ < 2) {
      const std::vector<size_t> before = contract.chosen();
      if (settle_on(bench_, fewest, culprit, inputs, kAttemptsUnderStress).reading &&
          contract.chosen() != before) {
        acquit_with(culprit);
        return true;
      }
    }
    if (repeats_unlike_clients(bench_.api, protocol_, culprit)) {
      omissions_[culprit + " in a loop"] = fmt::format("{} in {}", fault.headline, fault.function);
      protocol_.unroll(culprit);
      return true;
    }
    Strings others = needed;
    std::erase(others, culprit);
    omissions_[culprit] = fmt::format(
        "{} in {}{}", fault.headline, fault.function,
        others.empty() || others.size() > kMostAccomplices ? "" : ", together with " + join(others, ", "));
    for (const Option& option : protocol_.options) {
      if (option.function != culprit || contains(acquitted_, culprit)) continue;
      for (const std::string& other : others) accomplices_[other].push_back(option);
    }
    if (protocol_.drop(culprit)) {
      acquit_with(culprit);
      return true;
    }
    omissions_.erase(culprit);
    return excuse(fault, input);
  }

  /// The calls that were dropped for failing together with this one get a second chance.
  void acquit_with(const std::string& culprit) {
    const Strings before = acquitted_;
    for (const Option& option : std::exchange(accomplices_[culprit], {})) {
      if (contains(before, option.function)) continue;
      add_once(acquitted_, option.function);
      protocol_.options.push_back(option);
      omissions_.erase(option.function);
    }
  }

  bool excuse(const Fault& fault, const std::string& input) {
    excused_.insert(fault.signature);
    if (suspects_.size() < kMostSuspects) suspects_.push_back(input);
    return false;
  }

  Bench& bench_;
  Protocol& protocol_;
  Omissions& omissions_;
  /// A trial has already ruled the library out.
  bool is_blamed_ = false;
  std::set<std::string> excused_;
  Strings suspects_;
  std::map<std::string, int> resettled_;
  /// By function, the options that were dropped for a failure that needed it too.
  std::map<std::string, std::vector<Option>> accomplices_;
  Strings acquitted_;
};

}  // namespace

Strings stress(Bench& bench, Protocol& protocol, Work budget, Omissions& omissions) {
  return Stress(bench, protocol, omissions).run(budget);
}

bool isolate(Bench& bench, Protocol& protocol, const std::string& input, Omissions& omissions) {
  return Stress(bench, protocol, omissions).isolate(input);
}

}  // namespace lorimer::probe

#include "learn/probe/blame.h"

#include "learn/contracts/allotments.h"
#include "learn/contracts/proposal.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;
using executor::Cause;
using executor::Fault;

bool is_fixed(const Hypothesis& one) {
  return one.shape == Shape::kChoice && one.value.form == program::Form::kNumber;
}

/// From 0, for a hypothesis that has nothing to do with such a fault.
int suspicion(const Hypothesis& one, Cause cause, bool by_choice) {
  const bool handed_out = one.shape == Shape::kProduct || one.shape == Shape::kBytes;
  const bool varies = !is_fixed(one) && (one.shape == Shape::kChoice || one.shape == Shape::kStructure ||
                                         one.shape == Shape::kCallback || one.shape == Shape::kCommandLine);
  if (cause == Cause::kLeak && handed_out) return 5;
  if (by_choice && varies) return 4;
  switch (cause) {
    case Cause::kLeak:
      return one.is_consumed() || one.shape == Shape::kCallback ? 2 : 0;
    case Cause::kReleased:
    case Cause::kBadRelease:
      return one.is_owned() || one.shape == Shape::kHandle ? 3 : one.shape == Shape::kChoice ? 0 : 1;
    case Cause::kNull:
      return one.is_null()                                                    ? 3
             : one.shape == Shape::kStructure || one.shape == Shape::kProduct ? 2
             : one.shape == Shape::kHandle                                    ? 0
                                                                              : 1;
    case Cause::kOverrun:
      return one.shape == Shape::kHandle || one.shape == Shape::kProduct ? 0
             : one.shape == Shape::kChoice                               ? 1
                                                                         : 2;
    default:
      return one.shape == Shape::kHandle || handed_out ? 0 : 1;
  }
}

bool is_true_length(const Bench& bench, const Fault& fault) {
  const auto contract = bench.contracts.find(fault.function);
  if (contract == bench.contracts.end() || fault.argument == 0 ||
      fault.argument > std::ssize(contract->second.parameters))
    return false;
  const Hypothesis& given = *contract->second.parameters[fault.argument - 1];
  return given.document && given.sure && !given.length.empty() && has_text(fault.headline, "READ");
}

bool overruns_allotment(const Contract& contract, const Fault& fault) {
  return fault.cause == Cause::kOverrun && fault.argument > 0 &&
         fault.argument <= std::ssize(contract.parameters) &&
         contracts::is_allotted(*contract.parameters[fault.argument - 1]);
}

/// A library that takes valid documents may fail as it refuses any other: it reads past the end of what is
/// cut short, or follows a pointer that it has not set yet.
bool fails_at_refusing(const Bench& bench, const Reading& reading, size_t index) {
  const Fault& fault = *reading.runs[index].fault;
  const auto contract = bench.contracts.find(fault.function);
  if (contract == bench.contracts.end() || !reading.lets_a_document_through()) return false;
  if (is_true_length(bench, fault)) {
    long balance = 0;
    for (size_t i = 0; i < reading.runs.size(); ++i)
      balance += is_junk(reading.inputs[i]) ? 0 : reading.runs[i].fault ? -1 : 1;
    return balance > 0;
  }
  const bool reads =
      std::ranges::any_of(contract->second.parameters, [](const Claim& claim) { return claim->document; });
  return fault.cause == Cause::kWild && !fault.in_program && reads && !has_choices(reading.inputs[index]) &&
         reading.accepted() > 0 && is_vouched(bench.api, contract->second);
}

/// A fault that few documents show is not what a wrong contract looks like.
bool is_tolerated(const Bench& bench, const Protocol& protocol, const Reading& reading, size_t index) {
  if (fails_at_refusing(bench, reading, index)) return true;
  const Fault& fault = *reading.runs[index].fault;
  const auto failed =
      std::ranges::count_if(reading.runs, [](const auto& run) { return run.fault.has_value(); });
  if (failed * 3 > std::ssize(reading.runs)) return false;
  const bool documents_doing =
      fault.cause == Cause::kHang || fault.cause == Cause::kOutOfMemory || fault.cause == Cause::kSideEffect;
  return is_librarys(bench, fault) ||
         (documents_doing && contains(protocol.path(), fault.function) &&
          !has_choices(reading.inputs[index]) && !is_junk(reading.inputs[index]));
}

/// The contract that a fault speaks against: the one that faulted, if it is still open.
Contract* doubted(Bench& bench, const Fault& fault, const std::string& function) {
  const bool of_ownership = fault.cause == Cause::kLeak || fault.cause == Cause::kReleased;
  for (const std::string& name : of_ownership ? Strings{function == fault.releaser ? function : "",
                                                        fault.giver, fault.function, function}
                                              : Strings{fault.function, fault.giver, function}) {
    const auto found = bench.contracts.find(name);
    if (found != bench.contracts.end() && !found->second.settled) return &found->second;
  }
  return nullptr;
}

Trouble trouble_of(Bench& bench, const Reading& reading, size_t index, const std::string& function) {
  const Fault& fault = *reading.runs[index].fault;
  Trouble trouble = {
      .function = function,
      .why = fmt::format("{} {} {}", fault.headline, fault.in_program ? "after" : "in", fault.function),
      .hidden_leak = fault.cause == Cause::kLeak && fault.giver.empty() && !fault.own_memory,
      .by_choice = has_choices(reading.inputs[index]),
      .met_null = fault.cause == Cause::kNull};
  Contract* contract = doubted(bench, fault, function);
  if (contract == nullptr) return trouble;
  trouble.function = contract->function;
  const bool located = fault.own_memory && fault.function == contract->function;
  trouble.suspects = claims_behind(*contract, fault.cause, located ? fault.argument : 0, trouble.by_choice);
  if (fault.in_program) {
    for (Claim& claim : contract->parameters) {
      if ((claim->shape == Shape::kCallback || claim->shape == Shape::kBytes) &&
          !contains(trouble.suspects, &claim))
        trouble.suspects.insert(trouble.suspects.begin(), &claim);
    }
  }
  if (Contract& own = bench.contracts.at(function); &own != contract && !own.settled)
    append(trouble.suspects, claims_behind(own, fault.cause, 0, trouble.by_choice));
  return trouble;
}

std::vector<Claim*> all_claims(Contract& contract) {
  std::vector<Claim*> claims;
  for (Claim& claim : contract.parameters) claims.push_back(&claim);
  return claims;
}

/// Seeds come with the default choices, so the way in must run under those.
bool is_reached(const Protocol& protocol, const Reading& reading, const std::string& function) {
  if (function != protocol.isf || std::ranges::all_of(reading.inputs, has_choices))
    return reading.calls_of(function) > 0;
  for (size_t i = 0; i < reading.runs.size(); ++i) {
    if (!has_choices(reading.inputs[i]) &&
        std::ranges::count(reading.runs[i].calls, function, &executor::Called::function) > 0)
      return true;
  }
  return false;
}

/// The call was never made, so a maker before it gave nothing, or a precondition never held.
Trouble unreached(Bench& bench, const Protocol& protocol, const Reading& reading,
                  const std::string& function) {
  for (const executor::Run& run : reading.runs) {
    for (const executor::Called& called : std::vector(run.calls.rbegin(), run.calls.rend())) {
      const auto maker = bench.contracts.find(called.function);
      if (maker == bench.contracts.end() || maker->second.settled ||
          maker->second.standing(Shape::kProduct).empty() || called.function == protocol.isf)
        continue;
      Trouble trouble = {called.function, called.function + " makes nothing", all_claims(maker->second)};
      trouble.suspects.push_back(&maker->second.success);
      return trouble;
    }
  }
  return {function, kUnreached};
}

}  // namespace

bool is_vouched(const contracts::Api& api, const Contract& contract) {
  const bool reads =
      std::ranges::any_of(contract.parameters, [](const Claim& claim) { return claim->document; });
  // Only a field that clients set has a setter.
  const bool used = api.usage.is_used(contract.function) || contract.function.ends_with('=');
  const std::vector<facts::Parameter>& declared = api.function(contract.function).parameters;
  // Objects of one kind may come to share their parts, in ways that no contract tells.
  const auto given = contract.standing(Shape::kHandle);
  for (const Hypothesis* one : given) {
    const bool derives = contract.result->kind == one->kind && contract.result->is_owned();
    if (derives || one->is_consumed() || std::ranges::count(given, one->kind, &Hypothesis::kind) > 1)
      return false;
  }
  const bool has_count = !reads && std::ranges::any_of(declared, [&](const facts::Parameter& one) {
    return api.shape(one.type).is(facts::Shape::kInteger);
  });
  return (reads || used) && std::ranges::all_of(contract.parameters, [&](const Claim& claim) {
           const facts::Parameter& parameter = declared[&claim - contract.parameters.data()];
           // Nothing tells how many objects an array of the library's holds.
           if (claim->shape == Shape::kHandle && has_count && parameter.is(facts::Use::kIndexed))
             return false;
           // A sibling that seemed to be its length may still be.
           const auto is_counted = [](const Hypothesis& one) { return one.sure && !one.length.empty(); };
           if (claim->shape == Shape::kInput && claim->length.empty() &&
               std::any_of(claim.hypotheses.begin(), claim.hypotheses.begin() + claim.chosen, is_counted))
             return false;
           return claim->sure || std::ranges::any_of(contract.parameters, [&](const Claim& buffer) {
                    return buffer->length == parameter.name;
                  });
         });
}

bool repeats_unlike_clients(const contracts::Api& api, const Protocol& protocol,
                            const std::string& function) {
  return protocol.repeats(function) && api.usage.is_used(function) && !api.usage.is_repeated(function);
}

bool is_librarys(const Bench& bench, const Fault& fault) {
  const auto contract = bench.contracts.find(fault.function);
  if (contract == bench.contracts.end() || fault.in_program) return false;
  if (fault.cause == Cause::kOverrun && is_true_length(bench, fault)) return true;
  if (overruns_allotment(contract->second, fault)) return true;
  // A method that is given nothing cannot have been given the wrong thing.
  if (fault.cause == Cause::kThrow)
    return (contract->second.parameters.size() == 1 && !contract->second.standing(Shape::kHandle).empty()) ||
           is_vouched(bench.api, contract->second);
  const bool releases = contracts::releasers_in(bench.api, bench.contracts).contains(fault.function);
  return (fault.cause == Cause::kOverrun || fault.cause == Cause::kReleased) && !fault.own_memory &&
         fault.giver.empty() && (releases || is_vouched(bench.api, contract->second));
}

std::vector<Claim*> claims_behind(Contract& contract, Cause cause, int argument, bool by_choice) {
  std::vector<Claim*> claims = all_claims(contract);
  if (argument > 0 && argument <= std::ssize(contract.parameters) &&
      contract.parameters[argument - 1].has_next()) {
    // If the defaults fit the block, a number that the trailer varies may count its items.
    std::erase_if(claims,
                  [&](const Claim* claim) { return !by_choice || (*claim)->value.name != "fuzz_number"; });
    claims.insert(claims.begin(), &contract.parameters[argument - 1]);
    return claims;
  }
  if (contract.result->shape != Shape::kChoice) claims.insert(claims.begin(), &contract.result);
  const auto weight = [&](const Claim* claim) { return suspicion(**claim, cause, by_choice); };
  std::erase_if(claims, [&](const Claim* claim) { return weight(claim) == 0; });
  // NULL for its only object ends any fault of ownership, by ending all that the call does.
  if (cause == Cause::kReleased && contract.standing(Shape::kHandle).size() == 1) {
    std::erase_if(claims, [](const Claim* claim) {
      return (*claim)->shape == Shape::kHandle && claim->has_next() &&
             claim->hypotheses[claim->chosen + 1].is_null();
    });
  }
  // The first object is mostly the one that is worked on, and stays.
  if (cause == Cause::kReleased) std::ranges::reverse(claims);
  std::ranges::stable_sort(claims, std::greater(), weight);
  // Where an object changes hands on success, the test of success may be what is wrong.
  const auto hangs_on_success = [](const Claim& claim) {
    return claim->ownership == contracts::Ownership::kConsumedOnSuccess;
  };
  const Claim& success = contract.success;
  if ((cause == Cause::kLeak || cause == Cause::kReleased) &&
      std::ranges::any_of(contract.parameters, hangs_on_success) && success.has_next() &&
      success.hypotheses[success.chosen + 1].value)
    return {&contract.success};
  return claims;
}

std::optional<Trouble> trouble_in(Bench& bench, const Protocol& protocol, const Reading& reading,
                                  const std::string& function) {
  if (reading.unfit) {
    const auto known = bench.contracts.find(reading.unfit->function);
    Contract& contract = known == bench.contracts.end() ? bench.contracts.at(function) : known->second;
    Trouble trouble = {contract.function, reading.unfit->why};
    if (contract.settled || !contract.excluded.empty()) return trouble;
    if (const size_t position = reading.unfit->parameter; position > 0) {
      trouble.why = fmt::format(
          "`{}`: {}", bench.api.function(contract.function).parameters[position - 1].name, trouble.why);
      trouble.suspects = {&contract.parameters[position - 1]};
      trouble.lacks_object = contract.parameters[position - 1]->shape == Shape::kHandle &&
                             !contract.parameters[position - 1]->is_consumed();
    } else {
      trouble.suspects = claims_behind(contract, Cause::kReleased, 0, false);
    }
    return trouble;
  }
  std::optional<Trouble> found;
  for (size_t i = 0; i < reading.runs.size(); ++i) {
    if (!reading.runs[i].fault || is_tolerated(bench, protocol, reading, i)) continue;
    Trouble trouble = trouble_of(bench, reading, i, function);
    if (!trouble.hidden_leak) return trouble;
    if (!found) found = std::move(trouble);
  }
  if (found || contracts::is_accessor(function) || is_reached(protocol, reading, function)) return found;
  return unreached(bench, protocol, reading, function);
}

}  // namespace lorimer::probe

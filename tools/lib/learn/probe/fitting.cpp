#include "learn/probe/fitting.h"

#include "learn/contracts/lexicon.h"
#include "learn/contracts/outcomes.h"
#include "learn/probe/blame.h"
#include "learn/probe/sizes.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Expression;
using contracts::Hypothesis;
using contracts::Shape;
using program::Form;

constexpr size_t kMostStatuses = 4;
constexpr size_t kRivalsTried = 4;

bool is_open_question(const Hypothesis& standing, const Hypothesis& rival, bool on_path) {
  const Expression first = contracts::usual(standing.value);
  if (standing.shape == Shape::kChoice && first.form == Form::kNumber && rival.value.form == Form::kNumber)
    return on_path && first.name.empty() && rival.value.number != first.number &&
           standing.value.form != Form::kAnyOf;
  // The library's one ready-made object is mostly the empty one.
  if (standing.value.form == Form::kAddress && rival.shape == Shape::kStructure)
    return std::ranges::count(rival.parts, Shape::kInput, &Hypothesis::shape) > 0;
  if (standing.shape == Shape::kSlot) return on_path && rival.shape == Shape::kSlot;
  if (standing.shape == Shape::kCallback)
    return rival.shape == Shape::kCallback && rival.duty == standing.duty &&
           rival.releaser == standing.releaser;
  if (standing.document) return rival.shape != standing.shape || rival.length != standing.length;
  if (standing.shape != Shape::kOutput || rival.shape != Shape::kOutput) return false;
  return rival.length.empty() ? !standing.length.empty() && rival.source == contracts::Source::kExperiment
                              : rival.length != standing.length && !standing.sure &&
                                    standing.source != contracts::Source::kExperiment;
}

/// The edges that run with the default choices.
size_t depth(const Reading& reading) {
  Edges plain;
  for (size_t i = 0; i < reading.runs.size(); ++i)
    plain = has_choices(reading.inputs[i]) ? plain : united(plain, reading.runs[i].edges);
  return plain.size();
}

/// The first of an enumeration often means "none". Where other choices run far more, one becomes the default.
void doubt_defaults(Bench& bench, const Protocol& protocol, Reading& reading) {
  const protocol::Focus focus = {protocol.isf};
  for (Claim& claim : bench.contracts.at(protocol.isf).parameters) {
    Expression& list = claim.hypotheses[claim.chosen].value;
    if (list.form != Form::kOneOf || claim->shape != Shape::kChoice) continue;
    for (size_t i = 1;
         i < std::min(list.operands.size(), 1 + kRivalsTried) && 2 * depth(reading) < reading.edges.size();
         ++i) {
      if (list.operands[i].form != Form::kNumber) continue;
      std::swap(list.operands[0], list.operands[i]);
      Reading other = bench.read(protocol, &focus, true);
      if (!trouble_in(bench, protocol, other, protocol.isf) && 2 * depth(other) > 3 * depth(reading)) {
        reading = std::move(other);
      } else {
        std::swap(list.operands[0], list.operands[i]);
      }
    }
  }
}

bool has_query(const Expression& size) {
  return size.form == Form::kCall || size.form == Form::kField ||
         std::ranges::any_of(size.operands, has_query);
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
    // A further factor is mostly 1 in the known documents, so that nothing would refute its absence.
    const auto larger = std::ranges::find_if(fits, [&](const Hypothesis& fit) {
      return contracts::mentions(fit.value, "$" + claim->length) && has_query(fit.value);
    });
    const bool counts_items = !bench.api.shape(bench.api.function(function).parameters[i].type).is_bytes();
    if (larger != fits.end() && counts_items) {
      claim.adopt(*larger);
    } else if (!fits.empty()) {
      claim.hypotheses.insert(claim.hypotheses.begin() + first + 1, fits[0]);
    }
  }
}

enum class Turning { kNot, kGoesOn, kEnds };

/// What a loop round the function did in one run, on a document of that size.
Turning turning_of(const executor::Run& run, size_t size, const std::string& function,
                   const Expression& test) {
  std::vector<long> results;
  for (const executor::Called& called : run.calls) {
    if (called.function == function) results.push_back(called.result);
  }
  const auto passes = [&](long result) { return contracts::passes(test, result); };
  if (results.size() < 2 || std::ranges::none_of(results, passes)) return Turning::kNot;
  const bool is_short = run.calls.size() < kCallsLogged && results.size() < size + 4 &&
                        std::ssize(results) != protocol::kInnerTurns;
  return is_short || !passes(results.back()) ? Turning::kEnds : Turning::kGoesOn;
}

}  // namespace

Reading deepened(Bench& bench, const Protocol& protocol, const std::string& function, Reading reading) {
  const protocol::Focus focus = {function};
  doubt_capacities(bench, protocol, function);
  if (function == protocol.isf) doubt_defaults(bench, protocol, reading);
  std::vector<Claim*> claims;
  for (Claim& claim : bench.contracts.at(function).parameters) claims.push_back(&claim);
  // A maker's callback shows what it should answer only once the object is used.
  const bool leads_in =
      function == protocol.isf || (!reading.looks_at_content() && contains(protocol.path(), function));
  for (auto& [name, maker] : bench.contracts) {
    for (Claim& claim : maker.parameters) {
      if (claim->shape == Shape::kCallback && leads_in && name != function && reading.calls_of(name) > 0)
        claims.push_back(&claim);
    }
  }
  for (Claim* open : claims) {
    Claim& claim = *open;
    const size_t first = claim.chosen;
    size_t best = first;
    for (size_t rival = first + 1; rival < std::min(claim.hypotheses.size(), first + 1 + kRivalsTried);
         ++rival) {
      if (bench.is_overdrawn() || !is_open_question(claim.hypotheses[first], claim.hypotheses[rival],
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
    if (best == first || wider.shape != Shape::kChoice || claim->shape != Shape::kChoice ||
        wider.value.form == Form::kNumber)
      continue;
    wider.value = contracts::one_of({claim->value, wider.value});
    claim.adopt(wider);
  }
  return reading;
}

std::optional<Reading> with_reading_mode(Bench& bench, const Protocol& protocol, const Reading& blind) {
  const protocol::Focus focus = {protocol.isf};
  for (auto& [name, maker] : bench.contracts) {
    if (name == protocol.isf || maker.standing(Shape::kProduct).empty() || blind.calls_of(name) == 0)
      continue;
    for (size_t i = 0; i < maker.parameters.size(); ++i) {
      Claim& claim = maker.parameters[i];
      const Strings& modes = bench.api.function(name).parameters[i].equal_to;
      if (claim->value.form != Form::kOneOf || modes.size() > kRivalsTried) continue;
      contracts::Expressions& values = claim.hypotheses[claim.chosen].value.operands;
      for (size_t other = 1; other < values.size(); ++other) {
        if (!contains(modes, values[other].name)) continue;
        std::swap(values[0], values[other]);
        Reading reading = bench.read(protocol, &focus, true);
        if (reading.looks_at_content() && !trouble_in(bench, protocol, reading, protocol.isf)) return reading;
        std::swap(values[0], values[other]);
      }
    }
  }
  return std::nullopt;
}

void rule_out_empty_document(Bench& bench, const Protocol& protocol, const Reading& reading) {
  contracts::Contract& contract = bench.contracts.at(protocol.isf);
  const auto is_tested_length = [&](const facts::Parameter& parameter) {
    return parameter.is(facts::Use::kTested) &&
           std::ranges::any_of(contract.parameters, [&](const Claim& claim) {
             return claim->document && claim->length == parameter.name;
           });
  };
  if (protocol.preparation.size() < 2 ||
      std::ranges::none_of(bench.api.function(protocol.isf).parameters, is_tested_length))
    return;
  Strings overrun;
  for (size_t i = 0; i < reading.runs.size(); ++i) {
    const std::optional<executor::Fault>& fault = reading.runs[i].fault;
    if (fault && fault->cause == executor::Cause::kOverrun) add_once(overrun, document_of(reading.inputs[i]));
  }
  if (overrun == Strings{""})
    contract.preconditions.push_back(program::apply(program::variable("#size"), ">", program::number(0)));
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
  // Where every document gets the code that junk gets, the empty one is all that shows another.
  const auto is_like_junk = [&](const auto& one) { return one.first == junk[0]; };
  if (reads && junk.size() > 1 && junk[0] > 1 && results == std::set{0L, junk[0]} &&
      std::ranges::all_of(valid, is_like_junk))
    valid.emplace_back(0, 1);
  const auto deepest = std::ranges::max_element(valid, {}, &std::pair<long, double>::second);
  const auto score = [&](const Hypothesis& test) {
    double passing = 0;
    double all = 1e-9;
    for (const auto& [result, weight] : valid) {
      all += weight;
      passing += contracts::passes(test.value, result) ? weight : 0;
    }
    const auto holds = [&](long result) { return contracts::passes(test.value, result); };
    // A lenient parser takes junk too, so a guess must refuse all of that and pass the deepest document.
    const bool separates =
        deepest != valid.end() && holds(deepest->first) && std::ranges::none_of(junk, holds);
    const auto refused = test.source == contracts::Source::kGuess && !separates
                             ? 0
                             : std::ranges::count_if(junk, std::not_fn(holds));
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
  const bool has_output = !bench.contracts.at(function).standing(Shape::kOutput).empty();
  // Clients that loop, and had no valid document, have shown only the result that ends the loop.
  const std::vector<traces::Call>& calls = bench.api.usage.calls(function);
  const bool saw_only_the_end =
      bench.api.usage.is_repeated(function) && std::ranges::all_of(calls, [&](const auto& call) {
        return call.result.number == calls[0].result.number;
      });
  const bool is_traced = calls.size() > 1 && !saw_only_the_end;
  std::optional<std::pair<size_t, Reading>> best;
  const auto merit = [&](const Reading& one) {
    return std::pair(one.edges.size() - one.edges.size() % 4, -one.calls_of(function));
  };
  for (size_t index = 0; index < claim.hypotheses.size(); ++index) {
    const Expression& test = claim.hypotheses[index].value;
    // A loop that no result ends is the last resort.
    if (!test && claim.hypotheses.size() > 1) continue;
    if (is_traced && contracts::is_belied(bench.api, bench.api.function(function), test)) continue;
    // Then the first other result that was found need not be the only one.
    if (saw_only_the_end && test.name == "==" && test.operands[1].number != 0) continue;
    claim.chosen = index;
    Reading reading = bench.read(looped, &focus, false);
    if (trouble_in(bench, looped, reading, function)) continue;
    bool is_worth_it = false;
    for (size_t i = 0; i < reading.runs.size(); ++i) {
      const executor::Run& run = reading.runs[i];
      const Turning turning = turning_of(run, document_of(reading.inputs[i]).size(), function, test);
      const bool writes = has_output && std::ranges::count(run.written, 0) < std::ssize(run.written);
      // What goes on for ever mostly does the same again.
      is_worth_it |= turning == Turning::kEnds ||
                     (turning == Turning::kGoesOn && writes && fresh_among(run.edges, once.edges) > 0);
    }
    if (is_worth_it && (!best || merit(reading) > merit(best->second))) best = {index, std::move(reading)};
  }
  const bool gains = best && fresh_among(best->second.edges, once.edges) >= least_gain;
  claim.chosen = gains ? best->first : first;
  return gains ? std::optional(std::move(best->second)) : std::nullopt;
}

}  // namespace lorimer::probe

#include "learn/probe/widening.h"

#include "learn/program/scaffolding.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Expression;
using contracts::Hypothesis;
using program::Form;

/// As far as one byte of the trailer goes, whose zero means the default.
constexpr long kHighest = UINT8_MAX - 1;
/// So many numbers must each run code of their own. Fewer may only be refused in different ways.
constexpr int kFewestTelling = 8;
constexpr Work kWorkOfASweep = kSecond / 4;

bool is_open_list(const contracts::Api& api, const facts::Parameter& parameter, const Hypothesis& standing) {
  const auto is_number = [](const Expression& one) { return one.form == Form::kNumber; };
  return api.shape(parameter.type).is(facts::Shape::kInteger) &&
         standing.shape == contracts::Shape::kChoice && standing.source == contracts::Source::kFlow &&
         standing.parts.empty() && standing.value.form == Form::kOneOf &&
         std::ranges::all_of(standing.value.operands, is_number);
}

/// The first document under each byte, with the function's choices open.
Reading sweep(Bench& bench, const Protocol& protocol, const std::string& function) {
  Strings inputs;
  for (int byte = 0; byte <= UINT8_MAX; ++byte)
    inputs.push_back(
        input_of(bench.documents[0], std::string(program::kLongestTrailer, static_cast<char>(byte))));
  const protocol::Focus focus = {function};
  return bench.read(protocol, &focus, inputs, {.budget = kWorkOfASweep});
}

/// How many of the runs add to the edges. None unless every number was tried, and held.
int telling_runs(const Reading& reading, Edges known) {
  if (std::ssize(reading.runs) <= UINT8_MAX || reading.runs.back().fault) return 0;
  int count = 0;
  for (const executor::Run& run : reading.runs) {
    count += fresh_among(run.edges, known) > 0 ? 1 : 0;
    known = united(known, run.edges);
  }
  return count;
}

void widen(Bench& bench, const Protocol& protocol, const std::string& function, Claim& claim) {
  Hypothesis wider = *claim;
  const Expression list = claim->value;
  const Expression range =
      program::call("fuzz_number", {list.operands[0], program::number(0), program::number(kHighest)});
  claim.hypotheses[claim.chosen].value = range;
  const Reading all = sweep(bench, protocol, function);
  claim.hypotheses[claim.chosen].value = list;
  if (telling_runs(all, {}) < kFewestTelling ||
      telling_runs(all, sweep(bench, protocol, function).edges) < kFewestTelling)
    return;
  wider.value = {Form::kOneOf, "", {range, list}};
  wider.evidence += fmt::format("; many other numbers up to {} run code of their own", kHighest);
  claim.adopt(wider);
}

}  // namespace

void widen_lists(Bench& bench, const Protocol& protocol) {
  if (bench.documents.empty()) return;
  const protocol::Focus pinned;
  const Reading plain = bench.read(protocol, &pinned, false);
  for (auto& [function, contract] : bench.contracts) {
    for (size_t i = 0; i < contract.parameters.size() && plain.calls_of(function) > 0; ++i) {
      if (is_open_list(bench.api, bench.api.function(function).parameters[i], *contract.parameters[i]))
        widen(bench, protocol, function, contract.parameters[i]);
    }
  }
}

}  // namespace lorimer::probe

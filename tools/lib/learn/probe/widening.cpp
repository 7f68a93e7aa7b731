#include "learn/probe/widening.h"

#include "base/letters.h"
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
constexpr size_t kMostWordsTried = 400;
constexpr size_t kMostNames = 32;
/// More than it takes to look a word up and refuse it.
constexpr int kEdgesOfAName = 12;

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

bool is_list_of_names(const Hypothesis& standing) {
  const auto is_name = [](const Expression& one) { return one.form == Form::kText && one.number < 2; };
  return standing.shape == contracts::Shape::kChoice && standing.source != contracts::Source::kHint &&
         standing.value.form == Form::kOneOf && is_name(standing.value.operands[0]);
}

/// The list's own come first.
Strings words_for(const contracts::Api& api, const std::string& function, const Expression& list) {
  Strings words;
  for (const Expression& known : list.operands) {
    if (known.form == Form::kText) words.push_back(known.name);
  }
  for (const int node : api.graph.reach({function}, contracts::CallGraph::Through::kNames)) {
    for (const std::string& token : api.graph.code(node).tokens) {
      if (words.size() < kMostWordsTried && is_plain(token, "-")) add_once(words, token);
    }
  }
  return words;
}

void add_names(Bench& bench, const Protocol& protocol, const std::string& function, Claim& claim) {
  Hypothesis wider = *claim;
  const Strings words = words_for(bench.api, function, wider.value);
  Strings inputs;
  for (const std::string& word : words)
    inputs.push_back(input_of(bench.documents[0] + std::string(program::kSeparator) + word));
  const protocol::Focus pinned;
  claim.hypotheses[claim.chosen].value = program::call("fuzz_text", {program::variable("fuzz_second")});
  const Reading reading = bench.read(protocol, &pinned, inputs, {.budget = kWorkOfASweep, .faults = 4});
  claim.hypotheses[claim.chosen].value = wider.value;
  const auto listed =
      static_cast<size_t>(std::ranges::count(wider.value.operands, Form::kText, &Expression::form));
  Edges known;
  contracts::Expressions names;
  for (size_t i = 0; i < reading.runs.size() && names.size() < kMostNames; ++i) {
    const executor::Run& run = reading.runs[i];
    if (run.fault || (i >= listed && fresh_among(run.edges, known) < kEdgesOfAName)) continue;
    if (i >= listed) names.push_back(program::text(words[i]));
    known = united(known, run.edges);
  }
  if (names.empty()) return;
  wider.value.operands.insert(wider.value.operands.begin() + 1, names.begin(), names.end());
  wider.evidence += fmt::format("; {} more words of the library's run code of their own", names.size());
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
      if (is_list_of_names(*contract.parameters[i]))
        add_names(bench, protocol, function, contract.parameters[i]);
    }
  }
}

}  // namespace lorimer::probe

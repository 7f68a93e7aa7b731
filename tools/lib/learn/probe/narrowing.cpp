#include "learn/probe/narrowing.h"

#include "learn/contracts/choices.h"

namespace lorimer::probe {
namespace {

using contracts::Claim;
using contracts::Expression;
using contracts::Expressions;
using contracts::Hypothesis;
using program::Form;

constexpr size_t kMostValuesTried = 48;
constexpr size_t kDocumentsTried = 3;

void list_values(const Expression& value, Expressions& values) {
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

/// The last enumerator of the parameter's type, unless the library compares it with that or a client passes
/// it.
Expression unused_last_enumerator(const contracts::Api& api, const std::string& function, size_t position) {
  const facts::Parameter& parameter = api.function(function).parameters[position];
  const auto listed = api.facts.types.enums.find(api.shape(parameter.type).name);
  if (listed == api.facts.types.enums.end() || listed->second.size() < 2) return {};
  const std::string& last = listed->second.back();
  const auto passes_it = [&](const facts::ClientCall* site) { return contains(site->arguments, last); };
  if (contains(parameter.equal_to, last) || std::ranges::any_of(api.usage.sites(function), passes_it))
    return {};
  return contracts::constant_in(api, last);
}

bool overruns_a_table(Bench& bench, const Protocol& protocol, const std::string& function, Claim& claim,
                      const Expression& value) {
  const Expression whole = std::exchange(claim.hypotheses[claim.chosen].value, value);
  const protocol::Focus focus = {function};
  const std::string document = bench.documents.empty() ? "" : bench.documents[0];
  const Reading reading = bench.read(protocol, &focus, {input_of(document)}, {.budget = kSecond / 5});
  claim.hypotheses[claim.chosen].value = whole;
  return std::ranges::any_of(reading.runs, [](const executor::Run& run) {
    return run.fault && !run.fault->own_memory && run.fault->headline.starts_with("global-buffer-overflow");
  });
}

}  // namespace

std::optional<Hypothesis> without_failing_values(Claim& claim, const std::function<bool()>& fails) {
  Hypothesis narrowed = *claim;
  const Expression whole = claim->value;
  Expressions values;
  list_values(whole, values);
  if (values.size() > kMostValuesTried) return std::nullopt;
  Strings failing;
  for (const Expression& value : values) {
    claim.hypotheses[claim.chosen].value = value;
    if (!fails()) continue;
    erase_value(narrowed.value, value);
    failing.push_back(value.name.empty() ? std::to_string(value.number) : value.name);
  }
  claim.hypotheses[claim.chosen].value = whole;
  Expressions left;
  list_values(narrowed.value, left);
  // That a call holds when it is given nothing does not show the other values to be wrong.
  if (failing.empty() || std::ranges::count(left, "NULL", &Expression::name) == std::ssize(left))
    return std::nullopt;
  narrowed.source = contracts::Source::kExperiment;
  narrowed.evidence += "; it fails with " + join(failing, ", ");
  return narrowed;
}

bool rule_out_side_effects(Bench& bench, const Protocol& protocol, const std::string& document) {
  Protocol path = protocol;
  path.options.clear();
  Strings called;
  const auto acts_outside = [&] {
    const Reading reading = bench.read(path, nullptr, {input_of(document)}, {.budget = kSecond / 5});
    if (reading.runs.empty()) return false;
    for (const executor::Called& call : reading.runs[0].calls) add_once(called, call.function);
    return reading.runs[0].fault && reading.runs[0].fault->cause == executor::Cause::kSideEffect;
  };
  if (acts_outside()) return false;
  bool any = false;
  for (const std::string& function : Strings(called)) {
    if (!bench.contracts.contains(function)) continue;
    for (Claim& claim : bench.contracts.at(function).parameters) {
      if (claim->shape != contracts::Shape::kChoice || !is_list(claim->value)) continue;
      const auto narrowed = without_failing_values(claim, acts_outside);
      if (narrowed) claim.adopt(*narrowed);
      any |= narrowed.has_value();
    }
  }
  return any;
}

void rule_out_terminated_modes(Bench& bench, const Protocol& protocol) {
  std::vector<Claim>& claims = bench.contracts.at(protocol.isf).parameters;
  const auto is_exact = [](const Claim& one) {
    return one->document && !one->length.empty() && one->spare == 0;
  };
  if (std::ranges::none_of(claims, is_exact)) return;
  Strings documents = bench.documents;
  std::erase_if(documents, [](const std::string& one) { return one.find('\0') != std::string::npos; });
  std::ranges::stable_sort(documents, {}, &std::string::size);
  documents.resize(std::min(documents.size(), kDocumentsTried));
  const protocol::Focus pinned;
  const auto overruns = [&](const std::string& end) {
    Strings inputs;
    for (const std::string& document : documents) inputs.push_back(input_of(document + end));
    const executor::Limits limits = {.budget = kSecond / 50, .faults = kDocumentsTried};
    return std::ranges::count_if(bench.read(protocol, &pinned, inputs, limits).runs, [](const auto& run) {
      return run.fault && run.fault->cause == executor::Cause::kOverrun && run.fault->own_memory;
    });
  };
  const auto seeks_zero = [&] { return overruns("") * 2 > std::ssize(documents) && overruns({'\0'}) == 0; };
  for (Claim& claim : claims) {
    if (documents.empty() || claim->shape != contracts::Shape::kChoice || !is_list(claim->value)) continue;
    if (const auto narrowed = without_failing_values(claim, seeks_zero)) claim.adopt(*narrowed);
  }
}

void rule_out_counts(Bench& bench, const Protocol& protocol) {
  Strings functions = protocol.path();
  for (const protocol::Option& option : protocol.options) add_once(functions, option.function);
  for (const std::string& function : functions) {
    std::vector<Claim>& claims = bench.contracts.at(function).parameters;
    for (size_t i = 0; i < claims.size(); ++i) {
      Claim& claim = claims[i];
      const Expression last = unused_last_enumerator(bench.api, function, i);
      if (!last || !is_list(claim->value) ||
          std::ranges::count(claim->value.operands, last.name, &Expression::name) == 0)
        continue;
      Hypothesis narrowed = *claim;
      erase_value(narrowed.value, last);
      if (!overruns_a_table(bench, protocol, function, claim, last) ||
          overruns_a_table(bench, protocol, function, claim, contracts::usual(narrowed.value)))
        continue;
      narrowed.evidence +=
          fmt::format("; {} lies past the end of a table, so it counts the others", last.name);
      claim.adopt(narrowed);
    }
  }
}

}  // namespace lorimer::probe

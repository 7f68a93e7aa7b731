#include "learn/probe/thrift.h"

#include <cmath>

#include "learn/program/edit.h"
#include "learn/program/print.h"

namespace lorimer::probe {
namespace {

using protocol::Option;

/// Before long lines are broken, and without the licence and the entry point.
constexpr long kLinesOfALongHarness = 200;
constexpr double kShareSpared = 0.02;
/// The few known documents may leave code unreached that a fuzzer gets to, so a part of that counts too.
constexpr double kShareOfWhatLiesBehind = 0.05;
constexpr double kMostEdgesForALine = 1;

struct Outline {
  long lines = 0;
  Strings calls;
};

Outline outline_of(const Bench& bench, const Protocol& protocol) {
  const program::Program program = protocol::compose(bench.api, bench.contracts, protocol);
  return {std::ssize(program::print(program::condensed(program, bench.api.facts), bench.api.facts)),
          program::optional_calls(program)};
}

/// What the harness comes to without one function.
struct Cut {
  Protocol protocol;
  Outline outline;
  /// The function, and those on objects that only it leads to.
  Strings lost;
  double edges = 0;
};

/// Nothing if other calls stay on such objects as it hands out, and they were tried on its own, or those are
/// parts of the document.
std::optional<Cut> cut_of(const Bench& bench, const Protocol& protocol, const Outline& whole,
                          const std::string& function) {
  Cut cut = {protocol};
  std::erase_if(cut.protocol.options, [&](const Option& option) { return option.function == function; });
  cut.outline = outline_of(bench, cut.protocol);
  Strings makers;
  const auto products = bench.contracts.at(function).standing(contracts::Shape::kProduct);
  const std::string made = products.empty() ? "" : products[0]->kind;
  bool is_needed = false;
  for (const Option& option : protocol.options) {
    const bool stays = contains(cut.outline.calls, option.function);
    if (bench.contracts.at(option.function).makes(made)) makers.push_back(option.function);
    is_needed |= stays && !made.empty() && option.kind == made;
    if (stays || !contains(whole.calls, option.function)) continue;
    cut.edges += option.gain + kShareOfWhatLiesBehind * bench.api.reach(option.function);
    add_once(cut.lost, option.function);
  }
  const bool navigates = contracts::only_reads(bench.api, bench.api.function(function)) ||
                         bench.api.function(function).native.value_or(facts::Native()).only_leads_on();
  if (cut.lost.empty() || (is_needed && (navigates || makers[0] == function))) return std::nullopt;
  return cut;
}

double edges_for_a_line(const Outline& whole, const std::optional<Cut>& cut) {
  const long saved = cut ? whole.lines - cut->outline.lines : 0;
  return saved > 0 ? cut->edges / static_cast<double>(saved) : HUGE_VAL;
}

}  // namespace

void drop_wordy_options(const Bench& bench, Protocol& protocol, size_t edges, Omissions& omissions) {
  Outline whole = outline_of(bench, protocol);
  if (whole.lines <= kLinesOfALongHarness) return;
  std::multimap<double, std::string> by_worth;
  for (const std::string& function : whole.calls)
    by_worth.emplace(edges_for_a_line(whole, cut_of(bench, protocol, whole, function)), function);
  double allowance = kShareSpared * static_cast<double>(edges);
  for (const auto& [worth, function] : by_worth) {
    if (whole.lines <= kLinesOfALongHarness || worth > kMostEdgesForALine) break;
    std::optional<Cut> cut = cut_of(bench, protocol, whole, function);
    if (!cut || edges_for_a_line(whole, cut) > kMostEdgesForALine || cut->edges > allowance) continue;
    allowance -= cut->edges;
    for (const std::string& name : cut->lost) omissions[name] = kNotWorthItsLines;
    protocol = std::move(cut->protocol);
    whole = std::move(cut->outline);
  }
}

}  // namespace lorimer::probe

#include "measure/benchmark/tables.h"

#include <cmath>

#include "base/table.h"
#include "measure/campaign/settings.h"

namespace lorimer::benchmark {
namespace {

using Time = std::optional<double> Encounter::*;

const Strings kSets = {campaign::kMaintainers, campaign::kGenerated, kAimed};

/// The lower median over a set's trials: infinite if most never got there, and nothing if there were none.
std::optional<double> median(const Score& bug, const std::string& set, Time time) {
  std::vector<double> times;
  for (const Encounter& encounter : bug.encounters) {
    if (encounter.harness_set == set) times.push_back((encounter.*time).value_or(INFINITY));
  }
  std::ranges::sort(times);
  return times.empty() ? std::nullopt : std::optional(times[(times.size() - 1) / 2]);
}

std::string time_text(std::optional<double> seconds) {
  if (!seconds) return kNoFigure;
  return std::isinf(*seconds) ? "no" : *seconds == 0 ? "seeds" : fmt::format("{:.1f} s", *seconds);
}

Table totals(const Results& results) {
  Table table = {.title = "Bugs reached and triggered",
                 .note = fmt::format("Each set has {} of CPU time; an aimed set has as much for its one bug.",
                                     results.duration),
                 .header = {"Set", "Bugs tried", "Reached", "Triggered",
                            "Triggered where the maintainers have harnesses"}};
  for (const std::string& set : kSets) {
    const auto count = [&](Time time, const std::string& beside) {
      return count_text(std::ranges::count_if(results.bugs, [&](const Score& bug) {
        return median(bug, beside, time) && std::isfinite(median(bug, set, time).value_or(INFINITY));
      }));
    };
    const auto tried = std::ranges::count_if(
        results.bugs, [&](const Score& bug) { return median(bug, set, &Encounter::reached).has_value(); });
    table.rows.push_back({set, count_text(tried), count(&Encounter::reached, set),
                          count(&Encounter::triggered, set),
                          count(&Encounter::triggered, campaign::kMaintainers)});
  }
  return table;
}

Table times(const Results& results) {
  Table table = {
      .title = "Time to reach, and to trigger",
      .note = "CPU time, as the median of the trials. Reach is read each time that the time has doubled.",
      .header = {"Project", "Patch", "Function"}};
  append(table.header, kSets);
  for (const Score& bug : results.bugs) {
    Strings& row = table.rows.emplace_back(Strings{bug.project, bug.patch, bug.function});
    for (const std::string& set : kSets)
      row.push_back(fmt::format("{} / {}", time_text(median(bug, set, &Encounter::reached)),
                                time_text(median(bug, set, &Encounter::triggered))));
  }
  return table;
}

}  // namespace

std::string markdown(const Results& results) {
  std::string text = lorimer::markdown(totals(results)) + "\n" + lorimer::markdown(times(results));
  if (!results.problems.empty()) text += "\n";
  for (const std::string& problem : results.problems) text += fmt::format("- {}\n", markdown_text(problem));
  return text;
}

}  // namespace lorimer::benchmark

#include "ship/report/wording.h"

#include "base/advice.h"
#include "ship/report/figures.h"

namespace lorimer::report {
namespace {

constexpr size_t kClientsShown = 3;

/// Pairs of a name and a count, as "2 crash, 1 leak". Those of count zero are left out.
template <class Counts>
std::string tally_text(const Counts& counts) {
  Strings parts;
  for (const auto& [name, count] : counts) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count_text(count), name));
  }
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string share_text(const Share& share, std::string_view noun) {
  return fmt::format("{} of {} ({})", count_text(share.reached), counted(share.total, noun),
                     percent(share.reached, share.total));
}

/// What comes before all else unless the outcome is deep.
Strings warning_lines(const Summary& summary) {
  if (!is_missed(summary)) return {};
  Strings lines = {labelled("Outcome", outcome_text(summary))};
  if (const Entry* entry = first_missed(summary)) {
    lines.push_back(labelled("Obstacle", entry->function + ": " + entry->obstacle));
    for (const std::string& attempt : entry->tried) lines.push_back(labelled("Tried", attempt));
    if (!entry->hint.empty()) lines.push_back(labelled("Hint", hint_text(entry->hint)));
  }
  lines.emplace_back();
  return lines;
}

Strings client_lines(const std::vector<UnusedClient>& clients) {
  Strings lines;
  for (const auto& [source, problem] : clients) {
    if (lines.size() < kClientsShown)
      lines.push_back(fmt::format("{} was not recorded: {}", source, problem));
  }
  if (clients.size() > kClientsShown)
    lines.push_back(fmt::format("the report has {} more", clients.size() - kClientsShown));
  return lines;
}

Strings harness_lines(const Summary& summary) {
  size_t width = 0;
  for (const EmittedHarness& harness : summary.harnesses) width = std::max(width, harness.name.size());
  Strings lines;
  for (const EmittedHarness& harness : summary.harnesses) {
    lines.push_back(fmt::format("  {:{}}  {:>15}  {:>10}  by the {}{}", harness.name, width,
                                counted(harness.branches, "branch"), counted(harness.seeds, "seed"),
                                name_of(harness.author), harness.edited ? ", edited by you" : ""));
  }
  return lines;
}

std::string rescue_text(const Summary& summary) {
  long requests = 0;
  for (const auto& [stage, usage] : summary.tokens.stages) requests += usage.requests;
  if (requests == 0) return summary.model->name + " was not asked";
  return fmt::format("{} wrote {} of those emitted; {}, {}{}; see rescue.json", summary.model->name,
                     std::ranges::count(summary.harnesses, harness::Author::kModel, &EmittedHarness::author),
                     counted(requests, "request"),
                     counted(summary.tokens.prompt + summary.tokens.completion, "token"),
                     summary.tokens.cost > 0 ? fmt::format(", costing {:.2f}", summary.tokens.cost) : "");
}

}  // namespace

std::string shown(const Path& path) {
  const std::string relative = fs::proximate(path);
  return relative.starts_with("..") ? path.string() : relative;
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  return text;
}

std::string labelled(std::string_view label, std::string text) {
  return fmt::format("{:10}{}", label, printable(std::move(text)));
}

std::string fates_text(const Summary& summary) {
  return tally_text(std::vector<std::pair<std::string_view, size_t>>{{"emitted", summary.harnesses.size()},
                                                                     {"omitted", summary.omitted.size()},
                                                                     {"rejected", summary.rejected.size()},
                                                                     {"failed", summary.failed.size()},
                                                                     {"left", summary.left.size()},
                                                                     {"deferred", summary.deferred.size()}});
}

std::string findings_text(const Summary& summary) {
  if (summary.closed_findings.empty()) return tally_text(summary.findings);
  return fmt::format("{}{}; {}", tally_text(summary.findings), summary.findings.empty() ? " open" : "",
                     tally_text(summary.closed_findings));
}

std::string why_no_harness(const Summary& summary) {
  if (summary.triplets == 0 && !summary.function.empty()) return "no way in reaches " + summary.function;
  if (summary.triplets == 0) return "no public function was seen to take bytes or text from outside";
  if (!summary.omitted.empty()) return summary.omitted[0].id + " is omitted: " + summary.omitted[0].why;
  if (summary.tried() == 0) return "every triplet is deferred";
  std::map<std::string, size_t> reasons = {{"failure of a tool", summary.failed.size()}};
  for (const SetAside& rejected : summary.rejected) ++reasons[rejected.reason];
  return fmt::format("none of {} tried was proven ({})", counted(summary.tried(), "triplet"),
                     tally_text(reasons));
}

bool is_missed(const Summary& summary) {
  return summary.outcome.value_or(Depth::kDeep) != Depth::kDeep;
}

std::string outcome_text(const Summary& summary) {
  if (!summary.outcome) return "";
  if (summary.outcome == Depth::kNone) return "none: " + why_no_harness(summary);
  Strings missed;
  for (const Entry& entry : summary.entries) {
    if (!entry.driven) missed.push_back(entry.function);
  }
  const size_t all = summary.entries.size();
  return fmt::format(
      "{}main entries driven: {} of {}{}",
      summary.outcome == Depth::kDeep ? "deep; " : "shallow: the harnesses miss the library's main job; ",
      all - missed.size(), all, missed.empty() ? "" : " (not " + join(missed, ", ") + ")");
}

const Entry* first_missed(const Summary& summary) {
  const auto missed = std::ranges::find(summary.entries, false, &Entry::driven);
  return summary.outcome == Depth::kDeep || missed == summary.entries.end() ? nullptr : &*missed;
}

std::string hint_text(const std::string& hint) {
  // After # it is a comment in YAML, so the whole line can be pasted.
  return hint.starts_with("hints:") ? hint + "  # in the file that RECIPE= names" : hint;
}

bool has_next_step(const Summary& summary) {
  const Entry* const missed = first_missed(summary);
  return !summary.harnesses.empty() || (missed != nullptr && !missed->hint.empty());
}

std::string next_command(const Summary& summary, const project::Layout& layout) {
  const auto goal = [&](std::string_view name) { return typed_goal(name, summary.project); };
  if (summary.findings.contains("bug") && summary.findings.at("bug") > 0)
    return goal("replay") + "  # after your fix, to confirm it";
  const Entry* const missed = first_missed(summary);
  const std::string hint = missed == nullptr ? "" : missed->hint;
  if (hint.starts_with("BUDGET=") || hint.starts_with("EFFORT="))
    return typed_pipeline(summary.project, hint);
  if (!summary.harnesses.empty()) return goal("fuzz") + "  # looks for bugs";
  if (!hint.empty())
    return typed_pipeline(summary.project, "RECIPE=hints.yaml") + "  # once the hint is in that file";
  return "xdg-open " + shell_quote(shown(layout.report())) + "  # says why each function was passed over";
}

Strings authorship_lines(const Summary& summary) {
  if (!summary.model) return {};
  const ModelWork& work = *summary.model;
  if (work.strategy == "rescue") return {rescue_text(summary)};
  const auto proven = std::ranges::count(work.furthest, 4, [](const auto& entry) { return entry.second; });
  Strings stages;
  for (const auto& [stage, tally] : work.stages)
    stages.push_back(fmt::format("{} {} of {}", stage, tally.passed, tally.attempts));
  return {
      fmt::format("{} ({}) proved {} of {} and wrote {} of those emitted; the rules wrote the rest",
                  work.name, work.strategy, proven, counted(work.furthest.size(), "triplet"),
                  std::ranges::count(summary.harnesses, harness::Author::kModel, &EmittedHarness::author)),
      fmt::format("Checks passed: {}; {}; {}{}", stages.empty() ? "none" : join(stages, ", "),
                  counted(work.rollbacks, "rollback"),
                  counted(summary.tokens.prompt + summary.tokens.completion, "token"),
                  summary.tokens.cost > 0 ? fmt::format(", costing {:.2f}", summary.tokens.cost) : "")};
}

std::string terminal_text(const Summary& summary, const project::Layout& layout) {
  Strings lines = warning_lines(summary);
  lines.push_back(fmt::format("{} {}: {}", summary.project, summary.version,
                              counted(summary.harnesses.size(), "harness")));
  append(lines, harness_lines(summary));
  const auto row = [&lines](std::string_view label, const std::string& text) {
    lines.push_back(labelled(label, text));
  };

  if (!summary.harnesses.empty()) {
    row("Coverage", fmt::format("{} and {} in the trials", share_text(summary.coverage.branches, "branch"),
                                share_text(summary.coverage.functions, "function")));
  }
  row("Triplets", fates_text(summary));
  for (const std::string& line : authorship_lines(summary)) row("Model", line);
  row("Time",
      fmt::format("{} ({} of CPU)", duration(summary.time.seconds), duration(summary.time.cpu_seconds)));
  if (!summary.harnesses.empty()) row("OSS-Fuzz", shown(layout.oss_fuzz()));
  row("Report", shown(layout.report()));

  for (const std::string& line : client_lines(summary.unused_clients)) row("Client", line);
  for (const std::string& note : summary.notes) row("Note", note);
  if (!summary.left.empty()) {
    row("Note", fmt::format("the budget ended with {} left; a larger BUDGET goes on from there",
                            counted(summary.left.size(), "triplet")));
  }
  if (!summary.failed.empty()) {
    row("Note", fmt::format("a tool failed on {}; the report shows how, and the next make tries again",
                            counted(summary.failed.size(), "triplet")));
  }

  lines.emplace_back();
  if (summary.outcome) row("Outcome", outcome_text(summary));
  row("Findings", findings_text(summary) + (summary.findings.empty() ? "" : ": " + shown(layout.findings())));
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::report

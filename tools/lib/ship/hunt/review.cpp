#include "ship/hunt/review.h"

#include "base/table.h"
#include "prove/triage/triage.h"
#include "ship/hunt/sanitizers.h"
#include "ship/report/wording.h"

namespace lorimer::hunt {
namespace {

using triage::Finding;
using triage::Status;

constexpr std::string_view kTargetSuffix = "_fuzzer";

std::vector<triage::Case> untriaged_cases(const project::Layout& layout) {
  std::vector<triage::Case> cases;
  std::error_code none;
  for (const Path& folder : fs::directory_iterator(layout.untriaged(""), none)) {
    const std::string target = folder.filename();
    const Path source = layout.harness(target.substr(0, target.rfind(kTargetSuffix))).source();
    if (fs::exists(source)) cases.push_back({source, files_below(folder)});
  }
  std::ranges::sort(cases, {}, &triage::Case::source);
  return cases;
}

/// Takes up the inputs that were saved under this lens and on which AddressSanitizer saw nothing.
void judge_the_rest(const project::Layout& layout, Lens lens, triage::Findings& all) {
  std::map<std::string, std::vector<Path>> by_target;
  for (const Path input : all.not_reproduced) {
    if (input.filename().string().starts_with(name_of(lens) + "-crash"))
      by_target[input.parent_path().filename()].push_back(layout.root() / input);
  }
  if (by_target.empty()) return;
  for (const ossfuzz::Target& target : targets_under(layout, lens, layout.oss_fuzz())) {
    for (const Path& input : judge_under(layout, lens, target, by_target[target.name], all))
      std::erase(all.not_reproduced, input.lexically_relative(layout.root()).string());
  }
}

/// With its caller, where another finding has the same top frame.
std::string place_of(const Finding& finding, const triage::Findings& all) {
  if (finding.frames.empty()) return finding.function.empty() ? "the harness" : finding.function;
  const auto is_alike = [&](const Finding& other) {
    return !other.frames.empty() && other.frames[0] == finding.frames[0];
  };
  const bool is_shared = finding.frames.size() > 1 && std::ranges::count_if(all.findings, is_alike) > 1;
  return is_shared ? finding.frames[0] + ", from " + finding.frames[1] : finding.frames[0];
}

std::string news_of(const Finding& finding, const triage::Findings& before) {
  const auto earlier = std::ranges::find(before.findings, finding.id, &Finding::id);
  if (earlier == before.findings.end()) return ", new";
  if (earlier->status == finding.status) return "";
  return finding.status == Status::kOpen ? " again" : " now";
}

}  // namespace

triage::Findings review(const project::Layout& layout) {
  const std::vector<triage::Case> cases = untriaged_cases(layout);
  triage::Findings all = triage::examine(layout, cases, layout.findings());
  for (const Lens lens : kFurtherLenses) {
    replay_under(layout, lens, all);
    judge_the_rest(layout, lens, all);
  }
  triage::save_findings(layout.findings(), all);
  for (const triage::Case& one : cases) {
    for (const Path& input : one.inputs) {
      const std::string name = input.lexically_relative(layout.root());
      if (!contains(all.not_reproduced, name) && !contains(all.not_replayed, name)) fs::remove(input);
    }
  }
  return triage::load_findings(layout.findings());
}

Finding dismiss(const project::Layout& layout, const std::string& id, const std::string& reason) {
  triage::Findings all = triage::load_ledger(layout);
  const auto fits = [&](const Finding& finding) { return !id.empty() && finding.id.starts_with(id); };
  if (const long count = std::ranges::count_if(all.findings, fits); count != 1) {
    Strings ids;
    for (const Finding& finding : all.findings) ids.push_back(finding.id);
    throw UsageError("FINDING={} fits {} in {}, which has: {}", id, counted(count, "finding"),
                     layout.findings().string(), ids.empty() ? "none" : join(ids, " "));
  }
  if (trim(reason).empty()) throw UsageError("give REASON=, so that others know why it was dismissed");
  Finding& finding = *std::ranges::find_if(all.findings, fits);
  finding.status = Status::kDismissed;
  finding.reason = reason;
  triage::save_findings(layout.findings(), all);
  return finding;
}

std::string findings_text(const project::Layout& layout, const triage::Findings& before,
                          const triage::Findings& now) {
  Strings lines;
  const auto row = [&lines](std::string_view label, const std::string& text) {
    lines.push_back(report::labelled(label, text));
  };
  for (const Finding& finding : now.findings) {
    row(name_of(finding.verdict), fmt::format("{} in {}: {}{}  [{}]", finding.kind, place_of(finding, now),
                                              name_of(finding.status), news_of(finding, before), finding.id));
    if (finding.sanitizer == name_of(Lens::kAllocation)) row("", "when an allocation fails");
    if (!finding.reason.empty()) row("", finding.reason);
    for (const std::string& file : {finding.input, finding.reproducer}) {
      if (finding.status == Status::kOpen && !file.empty()) row("", report::shown(layout.root() / file));
    }
    if (finding.status == Status::kOpen && !finding.command.empty())
      row("", fmt::format("`{}` fails too, with {}", finding.command,
                          report::shown(layout.root() / finding.document)));
  }
  if (now.findings.empty()) row("Findings", "none");
  if (!now.not_reproduced.empty()) {
    row("Note", fmt::format("{} failed once and not again; see {}",
                            counted(now.not_reproduced.size(), "input"), report::shown(layout.findings())));
  }
  if (!now.not_replayed.empty())
    row("Note", fmt::format("{} not replayed yet; the next replay goes on with them",
                            counted(now.not_replayed.size(), "time-out")));
  return join(lines, "\n") + "\n";
}

void insist_on_no_bug(const triage::Findings& all) {
  std::fflush(stdout);
  if (all.open_bugs() > 0) throw Error("{}", counted(all.open_bugs(), "open bug"));
}

}  // namespace lorimer::hunt

#include "ship/audit/audit.h"

#include "base/json.h"
#include "prove/trial/reach.h"
#include "prove/trial/trial.h"
#include "ship/audit/existing.h"
#include "ship/report/figures.h"
#include "ship/report/wording.h"
#include "ship/report/work.h"
#include "write/stages/describe.h"

namespace lorimer::audit {
namespace {

using harness::Reason;

constexpr size_t kMissedShown = 8;

bool is_unbuilt(const trial::Verdict& verdict) {
  return verdict.failure &&
         (verdict.failure->reason == Reason::kCompileError || verdict.failure->reason == Reason::kLinkError);
}

/// Its way in is the first that it calls of the functions which take outside data. It has no id, so that
/// nothing of it reaches the generated harnesses' folders.
harness::Description describe(const report::Work& work, const std::string& code) {
  harness::Description description = {.calls = stages::calls_in(work.facts, code)};
  for (const harness::Call& call : description.calls) {
    const graph::Label* label = work.labels.find(call.function);
    if (description.isf.empty() && label != nullptr && label->is(graph::Role::kIsf))
      description.isf = call.function;
  }
  if (description.isf.empty() && !description.calls.empty()) description.isf = description.calls[0].function;
  return description;
}

trial::Verdict try_in(const report::Work& work, const Path& file, const project::HarnessLayout& folder) {
  const Path tree = work.layout.tree(project::Variant::kAddress);
  const std::string code = portable_text(tree, file);
  save(folder.description(), describe(work, code));
  write_file(folder.source(), code);
  trial::Verdict verdict = trial::try_harness(work.layout, folder, 1);
  if (!verdict.failure || verdict.failure->reason != Reason::kLinkError) return verdict;
  write_file(folder.source(), code + helpers_of(tree, file));
  return trial::try_harness(work.layout, folder, 1);
}

/// A harness that fails its trial is not measured there, but it does enter functions.
coverage::Coverage reach_of(const report::Work& work, const project::HarnessLayout& folder) {
  if (fs::exists(folder.coverage())) return load<coverage::Coverage>(folder.coverage());
  std::vector<Path> inputs;
  for (const report::TripletWork& one : work.triplets) {
    if (one.fate == report::Fate::kEmitted)
      append(inputs, files_below(work.layout.harness(one.triplet.id).seeds()));
  }
  const trial::Target target(work.layout, read_file(folder.source()),
                             harness::load_description(folder.description()));
  return trial::measure_coverage(target, inputs).project;
}

AuditedHarness audit_one(const report::Work& work, const Path& file, std::set<std::string>& entered) {
  say("{}: trying {}", work.layout.root().filename().string(), file.string());
  const project::HarnessLayout folder = {work.layout.root() / "audit" / file};
  const trial::Verdict verdict = try_in(work, file, folder);
  AuditedHarness one = {.file = file, .tried = !is_unbuilt(verdict), .passed = !verdict.failure};
  if (verdict.failure) {
    const std::string detail = replace_all(verdict.failure->detail, trial::kHarnessFile, file.string());
    one.problems.push_back(one.tried
                               ? fmt::format("{}: {}", name_of(verdict.failure->reason), detail)
                               : "it does not build as C against the library: " + lines_of(detail).at(0));
  }
  if (!one.tried) return one;
  for (const std::string& name : verdict.crashes)
    one.crashes.push_back((folder.crashes() / name).lexically_relative(work.layout.root()));
  coverage::Coverage reached = reach_of(work, folder);
  one.branches = static_cast<int>(reached.branches.reached.size());
  entered.merge(reached.functions.reached);
  return one;
}

}  // namespace

Audit audit(const project::Layout& layout) {
  const report::Work work = report::load_work(layout);
  Audit result;
  std::set<std::string> entered;
  for (const Path& file : existing_harnesses(layout.source()))
    result.harnesses.push_back(audit_one(work, file, entered));
  for (const coverage::Extent& extent : coverage::unreached(work.inventory, entered)) {
    if (work.coverage.functions.reached.contains(extent.function))
      add_once(result.missed, coverage::bare_name(extent.function));
  }
  save(layout.audit(), result);
  return result;
}

std::string terminal_text(const project::Layout& layout, const Audit& audit) {
  using report::labelled;
  Strings lines;
  for (const AuditedHarness& one : audit.harnesses) {
    lines.push_back(
        labelled(one.passed  ? "passed"
                 : one.tried ? "failed"
                             : "not tried",
                 one.tried ? one.file + ", " + report::counted(one.branches, "branch") : one.file));
    for (const std::string& problem : one.problems) lines.push_back(labelled("", problem));
    for (const std::string& crash : one.crashes)
      lines.push_back(labelled("", "the project fails on " + report::shown(layout.root() / crash)));
  }
  if (audit.harnesses.empty())
    lines.push_back(labelled("Harnesses", "none: no file defines LLVMFuzzerTestOneInput"));
  const Strings first(audit.missed.begin(),
                      audit.missed.begin() + std::min(audit.missed.size(), kMissedShown));
  lines.push_back(labelled(
      "Missed",
      audit.missed.empty()
          ? "no function that the generated harnesses enter"
          : fmt::format(
                "{} that only the generated harnesses enter{}: {}{}",
                report::counted(audit.missed.size(), "function"),
                std::ranges::all_of(audit.harnesses, &AuditedHarness::tried) ? "" : ", of those tried",
                join(first, ", "), first.size() < audit.missed.size() ? ", ..." : "")));
  lines.push_back(labelled("Audit", report::shown(layout.audit())));
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::audit

#include "ship/audit/audit.h"

#include "base/advice.h"
#include "base/json.h"
#include "base/table.h"
#include "prove/harness/edits.h"
#include "prove/trial/reach.h"
#include "prove/trial/trial.h"
#include "ship/audit/portable.h"
#include "ship/ossfuzz/existing.h"
#include "ship/report/wording.h"
#include "write/stages/describe.h"

namespace lorimer::audit {
namespace {

using harness::Reason;
using ossfuzz::ExistingHarness;

constexpr size_t kMissedShown = 8;

bool is_unbuilt(const trial::Verdict& verdict) {
  return verdict.failure &&
         (verdict.failure->reason == Reason::kCompileError || verdict.failure->reason == Reason::kLinkError);
}

/// No triplet's id starts so.
project::HarnessLayout folder_of(const project::Layout& layout, const ExistingHarness& harness) {
  return layout.harness("own-" + harness.name);
}

/// Its way in is the first that it calls of the functions which take outside data.
harness::Description describe(const report::Work& work, const std::string& id, const std::string& code) {
  harness::Description description = {.id = id, .calls = stages::calls_in(work.facts, code)};
  for (const harness::Call& call : description.calls) {
    const graph::Label* label = work.labels.find(call.function);
    if (description.isf.empty() && label != nullptr && label->is(graph::Role::kIsf))
      description.isf = call.function;
  }
  if (description.isf.empty() && !description.calls.empty()) description.isf = description.calls[0].function;
  return description;
}

trial::Verdict try_in_language(const report::Work& work, const ExistingHarness& existing, bool is_cxx) {
  const project::HarnessLayout folder = folder_of(work.layout, existing);
  const project::Custody custody(work.layout);
  const Path tree = work.layout.tree(project::Variant::kAddress);
  const std::string code = portable_text(tree, existing.file, is_cxx);
  harness::Description description = describe(work, folder.root.filename(), code);
  description.cxx = is_cxx;
  custody.replace(folder.description(), harness::text_of(description));
  custody.remove(folder.source(!is_cxx));
  custody.replace(folder.source(is_cxx), code);
  trial::Verdict verdict = trial::try_harness(work.layout, folder, 1);
  if (!verdict.failure || verdict.failure->reason != Reason::kLinkError) return verdict;
  custody.replace(folder.source(), portable_text(tree, existing.file, is_cxx, existing.helpers));
  return trial::try_harness(work.layout, folder, 1);
}

/// The harness of a C library is often C++, and often only in name.
trial::Verdict put_to_trial(const report::Work& work, const ExistingHarness& existing) {
  say("{}: trying {}", work.layout.root().filename().string(), existing.file.string());
  trial::Verdict verdict = try_in_language(work, existing, work.facts.cxx.has_value());
  const bool may_be_cxx = !work.facts.cxx && existing.file.extension() != ".c";
  return is_unbuilt(verdict) && may_be_cxx ? try_in_language(work, existing, true) : verdict;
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

AuditedHarness audit_one(const report::Work& work, const ExistingHarness& existing,
                         std::set<std::string>& entered) {
  const Path& file = existing.file;
  const project::HarnessLayout folder = folder_of(work.layout, existing);
  const trial::Verdict verdict = put_to_trial(work, existing);
  AuditedHarness one = {.file = file, .tried = !is_unbuilt(verdict), .passed = !verdict.failure};
  if (verdict.failure) {
    const std::string detail =
        replace_all(verdict.failure->detail, folder.source().filename().string(), file.string());
    one.problems.push_back(one.tried ? fmt::format("{}: {}", name_of(verdict.failure->reason), detail)
                                     : fmt::format("it does not build as {} against the library: {}",
                                                   folder.source() == folder.source(true) ? "C++" : "C",
                                                   lines_of(detail).at(0)));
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
  for (const ExistingHarness& existing : ossfuzz::existing_harnesses(layout.source()))
    result.harnesses.push_back(audit_one(work, existing, entered));
  for (const coverage::Extent& extent : coverage::unreached(work.inventory, entered)) {
    if (work.coverage.functions.reached.contains(extent.function))
      add_once(result.missed, coverage::bare_name(extent.function));
  }
  save(layout.audit(), result);
  return result;
}

std::vector<std::pair<project::HarnessLayout, std::vector<Path>>> fit_harnesses(const report::Work& work) {
  const project::Layout& layout = work.layout;
  std::vector<std::pair<project::HarnessLayout, std::vector<Path>>> fit;
  for (const ExistingHarness& existing : ossfuzz::existing_harnesses(layout.source())) {
    if (const trial::Verdict verdict = put_to_trial(work, existing); verdict.failure) {
      say("{} is left out ({}); `{}` says more", existing.file.string(), name_of(verdict.failure->reason),
          typed_goal("audit", layout.root().filename().string()));
      continue;
    }
    const project::HarnessLayout folder = folder_of(layout, existing);
    std::vector<Path> seeds = files_below(folder.seeds());
    for (const std::string& corpus : existing.seeds) append(seeds, files_below(layout.source() / corpus));
    fit.emplace_back(folder, seeds);
  }
  return fit;
}

std::string terminal_text(const project::Layout& layout, const Audit& audit) {
  using report::labelled;
  Strings lines;
  for (const AuditedHarness& one : audit.harnesses) {
    lines.push_back(labelled(one.passed  ? "passed"
                             : one.tried ? "failed"
                                         : "not tried",
                             one.tried ? one.file + ", " + counted(one.branches, "branch") : one.file));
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
                counted(audit.missed.size(), "function"),
                std::ranges::all_of(audit.harnesses, &AuditedHarness::tried) ? "" : ", of those tried",
                join(first, ", "), first.size() < audit.missed.size() ? ", ..." : "")));
  lines.push_back(labelled("Audit", report::shown(layout.audit())));
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::audit

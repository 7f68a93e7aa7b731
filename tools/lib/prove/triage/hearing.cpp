#include "prove/triage/hearing.h"

#include "base/json.h"
#include "base/markdown.h"
#include "base/table.h"
#include "base/template.h"
#include "prove/triage/own_tool.h"
#include "prove/triage/reproducer.h"
#include "prove/trial/contracts.h"
#include "prove/trial/inputs.h"
#include "prove/trial/shrink.h"
#include "prove/trial/sightings.h"

namespace lorimer::triage {
namespace {

using trial::Blame;
using trial::Fault;

constexpr size_t kFramesShown = 3;
constexpr size_t kReferences = 6;
constexpr size_t kReferenceCandidates = 200;
constexpr size_t kFailingReferences = 12;

trial::References references_for(Bench& bench, const seeds::Pool& pool, const Fault& fault) {
  const trial::InputFormat format(bench.target.description());
  trial::References references;
  Strings inputs;
  for (const seeds::Candidate& candidate : pool) {
    const bool same = candidate.bytes == format.document(fault.input);
    references.pristine |= same && candidate.kind == seeds::Kind::kSample;
    if (!same && inputs.size() < kReferenceCandidates) inputs.push_back(format.input(candidate.bytes));
  }
  Strings failing;
  const size_t most_failing = fault.is_resource() ? 1 : kFailingReferences;
  // The likeliest documents may all show the fault, as where it lies in the refusal of an invalid one.
  while (!inputs.empty() && references.documents.empty() && failing.size() < most_failing) {
    const trial::Batch batch = bench.probe.replay(inputs, trial::kSecond);
    for (const trial::Run& run : batch.runs) {
      if (bench.probe.accepted(run) && references.documents.size() < kReferences)
        references.documents.push_back(format.document(run.input));
    }
    if (!batch.fault) break;
    failing.push_back(format.document(batch.fault->input));
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
  }
  if (references.documents.empty() && !failing.empty()) references.documents = {failing[0]};
  return references;
}

void teach(const project::HarnessLayout& folder, const harness::Failure& failure) {
  if (!fs::exists(folder.root)) return;
  harness::Lessons lessons =
      fs::exists(folder.lessons()) ? load<harness::Lessons>(folder.lessons()) : harness::Lessons();
  const auto same = [&](const harness::Failure& known) {
    return known.reason == failure.reason && known.suspects == failure.suspects;
  };
  if (std::ranges::any_of(lessons.failures, same)) return;
  lessons.failures.push_back(failure);
  save(folder.lessons(), lessons);
}

void draw_lessons(const Bench& bench, const trial::Judgement& judgement, Blame verdict) {
  const project::HarnessLayout folder = bench.target.layout().harness(bench.id());
  if (verdict == Blame::kHarness) teach(folder, judgement.failure);
  // Nothing tells which call of a doubtful sequence is to blame, so each leads a lesson. The finding stays.
  harness::Failure lesson = judgement.failure;
  for (size_t turn = 0; judgement.needs_sequence && turn < lesson.suspects.size(); ++turn) {
    teach(folder, lesson);
    std::rotate(lesson.suspects.begin(), lesson.suspects.begin() + 1, lesson.suspects.end());
  }
}

void doubt(Finding& finding, std::string why) {
  finding.verdict = Blame::kUnclear;
  finding.evidence.push_back(std::move(why));
}

/// Nobody vouches for a model's calls, so a trial refuses its harness for a crash that plain documents show.
/// Where no contract is seen to be broken, that may be the project's fault all the same.
bool is_refused_on_suspicion(Bench& bench, const trial::Judgement& judgement,
                             const trial::References& references) {
  if (judgement.blame != Blame::kHarness || !bench.earlier ||
      bench.target.description().author != harness::Author::kModel ||
      judgement.fault.reason() != harness::Reason::kCrash || !(judgement.shallow || references.pristine))
    return false;
  const trial::Scene scene(bench.target, judgement.fault, bench.probe.symbols());
  return scene.in_project_code() && trial::read_contracts(scene).contract != trial::Reading::kBroken;
}

std::string draft_report(const Hearing& hearing) {
  const trial::Target& target = hearing.bench->target;
  const Finding& finding = hearing.finding;
  Json values = {{"project", markdown_text(target.project().name)},
                 {"version", markdown_text(finding.version)},
                 {"kind", markdown_text(finding.kind)},
                 {"function", markdown_code(finding.function)},
                 {"headline", markdown_text(hearing.fault.headline)},
                 {"isf", markdown_code(target.description().isf)},
                 {"size", trial::InputFormat(target.description()).document(hearing.fault.input).size()},
                 {"reproducer", "reproducer" + target.description().extension()},
                 {"command", finding.command.empty() ? "" : markdown_code(finding.command)},
                 {"trace", markdown_block(finding.trace)}};
  for (const std::string& frame : finding.frames) values["frames"].push_back(markdown_code(frame));
  for (const std::string& line : finding.evidence) values["evidence"].push_back(markdown_text(line));
  return render("report-templates/finding.md", values);
}

}  // namespace

void describe(Bench& bench, const Fault& fault, Finding& finding) {
  bench.probe.symbols().learn({&fault});
  finding.fault = trial::fault_name(bench.probe, fault);
  finding.kind = fault.kind;
  finding.version = bench.target.project().version;
  finding.trace = bench.probe.symbols().trace(fault);
  finding.frames.clear();
  if (fault.kind == trial::kWrongAnswer) finding.function = bench.target.description().isf;
  for (const trial::Frame& frame : bench.probe.symbols().project_frames(fault.stack)) {
    if (finding.frames.empty()) finding.function = frame.function;
    if (finding.frames.size() < kFramesShown)
      finding.frames.push_back(fmt::format("{} {}:{}", frame.function, frame.file, frame.line));
  }
}

Hearing hear(const Symptom& symptom, const seeds::Pool& pool) {
  Bench& bench = *symptom.bench;
  bench.isolate(symptom.fault);
  const trial::References references = references_for(bench, pool, symptom.fault);
  trial::Judgement judgement = trial::judge(bench.probe, symptom.fault, references);
  if (is_refused_on_suspicion(bench, judgement, references)) {
    judgement.blame = Blame::kUnclear;
    judgement.evidence.emplace_back(
        "the project's own code fails and no contract is seen to be broken, but no client vouches for the "
        "harness's calls");
  }
  Hearing hearing = {.finding = {.verdict = judgement.blame,
                                 .evidence = judgement.evidence,
                                 .harness = bench.id(),
                                 .harnesses = {bench.id()},
                                 .code = fingerprint(bench.code),
                                 .count = symptom.count},
                     .bench = &bench,
                     .fault = judgement.blame == Blame::kHarness || symptom.fault.kind == "timeout"
                                  ? judgement.fault
                                  : trial::with_shortest_document(bench.probe, judgement.fault)};
  Finding& finding = hearing.finding;
  describe(bench, hearing.fault, finding);
  if (finding.verdict == Blame::kHarness && bench.earlier) return hearing;

  const trial::Batch again = bench.probe.replay({hearing.fault.input});
  if (!again.fault || again.fault->kind != finding.kind)
    doubt(finding, "the saved input does not always fail, or only after another run in the same process");
  if (finding.verdict == Blame::kBug) {
    const retell::Retelling told = reproducer_for(bench.target, hearing.fault, finding.function);
    hearing.reproducer = told.program;
    if (told.program.empty()) {
      doubt(finding, "a standalone program with the same calls did not fail in the same way");
    } else {
      finding.command =
          own_tool_for(bench.target.layout(),
                       {bench.target.layout().tree(project::Variant::kAddress),
                        trial::InputFormat(bench.target.description()).document(hearing.fault.input),
                        finding.kind, finding.function, told.words});
    }
  }
  if (!bench.earlier) draw_lessons(bench, judgement, finding.verdict);
  return hearing;
}

Finding write_up(const Hearing& hearing, const Path& file, const std::string& id) {
  const trial::Target& target = hearing.bench->target;
  const Exhibit exhibit = exhibit_of(file, id);
  const auto relative = [&](const Path& path) {
    return path.lexically_relative(file.parent_path()).string();
  };
  Finding finding = hearing.finding;
  exhibit.keep(hearing.fault.input, hearing.bench->code, target.description());
  finding.id = id;
  finding.input = relative(exhibit.input());
  if (hearing.bench->earlier) finding.earlier_harness = relative(exhibit.harness().source());
  if (hearing.reproducer.empty()) return finding;

  finding.reproducer = relative(exhibit.root / ("reproducer" + target.description().extension()));
  finding.report = relative(exhibit.root / "report.md");
  write_file(file.parent_path() / finding.reproducer, hearing.reproducer);
  write_file(file.parent_path() / finding.report, draft_report(hearing));
  if (finding.command.empty()) return finding;

  finding.document = relative(exhibit.root / kDocumentFile);
  write_file(exhibit.root / kDocumentFile,
             trial::InputFormat(target.description()).document(hearing.fault.input));
  return finding;
}

}  // namespace lorimer::triage

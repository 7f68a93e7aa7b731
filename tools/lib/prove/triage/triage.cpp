#include "prove/triage/triage.h"

#include <list>

#include "base/json.h"
#include "base/template.h"
#include "prove/seeds/pool.h"
#include "prove/triage/reproducer.h"
#include "prove/trial/inputs.h"
#include "prove/trial/shrink.h"
#include "prove/trial/vouching.h"

namespace lorimer::triage {
namespace {

using trial::Blame;
using trial::Fault;
using trial::Frame;

constexpr size_t kFramesShown = 3;
constexpr size_t kMostLeaksOfOneInput = 8;
constexpr size_t kReferences = 6;
constexpr size_t kReferenceCandidates = 200;
/// Each costs the whole time limit, and few say anything new.
constexpr int kMostStallsReplayed = 10;

struct Bench {
  Bench(const project::Layout& layout, const Path& source, bool earlier)
      : code(read_file(source)),
        earlier(earlier),
        target(layout, code, harness::load_description(Path(source).replace_extension(".json"))),
        probe(target) {
    probe.watch_returned_frames();
  }

  std::string code;
  /// The harness has been rewritten since, or rejected.
  bool earlier;
  trial::Target target;
  trial::Probe probe;
  /// Leaks under calls that are vouched for. One that most inputs show would hide all else.
  std::vector<Fault> leaks;
};

/// The inputs on which one harness fails in one way.
struct Group {
  Bench* bench;
  Fault fault;
  Finding finding;
};

/// By the name of their fault.
using Groups = std::map<std::string, std::vector<Group>>;

bool may_be_projects(Bench& bench, const Fault& fault) {
  if (!trial::all_calls_vouched(bench.target, fault)) return false;
  bench.probe.symbols().learn({&fault});
  const trial::Scene scene(bench.target, fault, bench.probe.symbols());
  return trial::claim_on_project(scene, trial::read_contracts(scene)).has_value();
}

/// The input's fault, and those behind it if it is a leak that may be the project's.
std::vector<Fault> faults_of(Bench& bench, const std::string& input) {
  std::vector<Fault> faults;
  bench.probe.tolerance() = {};
  while (faults.size() < kMostLeaksOfOneInput) {
    const std::optional<Fault> fault = bench.probe.replay({input}).fault;
    if (!fault) break;
    const auto same = [&](const Fault& other) { return other.signature() == fault->signature(); };
    if (!faults.empty() && (fault->kind != "leak" || std::ranges::any_of(faults, same))) break;
    faults.push_back(*fault);
    if (fault->kind != "leak" || !may_be_projects(bench, *fault)) break;
    bench.probe.tolerance().leaks.push_back(fault->stack);
    if (std::ranges::none_of(bench.leaks, same)) bench.leaks.push_back(*fault);
  }
  return faults;
}

void replay_all(Bench& bench, std::vector<Path> inputs, Groups& groups, Strings& not_reproduced) {
  std::ranges::sort(inputs, {}, [](const Path& input) { return std::pair(fs::file_size(input), input); });
  std::vector<Fault> faults;
  int stalls = 0;
  for (const Path& input : inputs) {
    const bool known_slow =
        has_text(input.filename().string(), "timeout") || input.parent_path().filename() == "hangs";
    if (known_slow && ++stalls > kMostStallsReplayed) continue;
    const std::vector<Fault> found = faults_of(bench, read_file(input));
    found.empty() ? not_reproduced.push_back(input) : append(faults, found);
  }
  std::vector<const Fault*> all;
  all.reserve(faults.size());
  for (const Fault& fault : faults) all.push_back(&fault);
  bench.probe.symbols().learn(all);
  for (const Fault& fault : faults) {
    std::vector<Group>& alike = groups[trial::fault_name(bench.probe, fault)];
    if (alike.empty() || alike.back().bench != &bench)
      alike.push_back({&bench, fault, {.harnesses = {bench.target.description().id}}});
    ++alike.back().finding.count;
  }
}

/// While one fault is studied, the project's other leaks are stepped round.
void isolate(Bench& bench, const Fault& fault) {
  trial::Tolerance& tolerance = bench.probe.tolerance() = {};
  tolerance.all_leaks =
      fault.kind != "leak" && fault.kind != "growth" && trial::all_calls_vouched(bench.target, fault);
  for (const Fault& leak : bench.leaks) {
    if (leak.signature() != fault.signature()) tolerance.leaks.push_back(leak.stack);
  }
}

trial::References references_for(Bench& bench, const seeds::Pool& pool, const Fault& fault) {
  const trial::InputFormat format(bench.target.description());
  trial::References references;
  Strings inputs;
  for (const seeds::Candidate& candidate : pool) {
    const bool same = candidate.bytes == format.document(fault.input);
    references.pristine |= same && candidate.kind == seeds::Kind::kSample;
    if (!same && inputs.size() < kReferenceCandidates) inputs.push_back(format.input(candidate.bytes));
  }
  const trial::Batch batch = bench.probe.replay(inputs, trial::kSecond);
  for (const trial::Run& run : batch.runs) {
    if (bench.probe.accepted(run) && references.documents.size() < kReferences)
      references.documents.push_back(format.document(run.input));
  }
  if (batch.fault && references.documents.empty())
    references.documents.push_back(format.document(batch.fault->input));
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

/// Adds what a maintainer needs. A bug that no standalone program shows is no longer called one.
void prepare_report(Group& group, const Path& folder, const std::string& name) {
  Finding& finding = group.finding;
  const std::optional<std::string> program = reproducer_for(group.bench->target, group.fault);
  if (!program) {
    finding.verdict = Blame::kUnclear;
    finding.evidence.emplace_back("a standalone program with the same calls did not fail in the same way");
    return;
  }
  write_file(folder / "reproducer.c", *program);
  finding.reproducer = name + "/reproducer.c";
  finding.report = name + "/report.md";
  Json values = finding;
  values.update(
      {{"project", group.bench->target.project().name},
       {"headline", group.fault.headline},
       {"isf", group.bench->target.description().isf},
       {"size", trial::InputFormat(group.bench->target.description()).document(group.fault.input).size()}});
  write_file(folder / "report.md", render("report-templates/finding.md", values));
}

void judge(Group& group, std::string name, const seeds::Pool& pool, const Scratch& files) {
  Bench& bench = *group.bench;
  Finding& finding = group.finding;
  isolate(bench, group.fault);
  const trial::Judgement judgement =
      trial::judge(bench.probe, group.fault, references_for(bench, pool, group.fault));
  group.fault = judgement.blame == Blame::kHarness || group.fault.kind == "timeout"
                    ? judgement.fault
                    : trial::with_shortest_document(bench.probe, judgement.fault);
  bench.probe.symbols().learn({&group.fault});
  finding.verdict = judgement.blame;
  finding.evidence = judgement.evidence;
  finding.kind = group.fault.kind;
  finding.harness = bench.target.description().id;
  finding.code = fingerprint(bench.code);
  finding.version = bench.target.project().version;
  finding.trace = bench.probe.symbols().trace(group.fault);
  for (const Frame& frame : bench.probe.symbols().project_frames(group.fault.stack)) {
    if (finding.frames.empty()) finding.function = frame.function;
    if (finding.frames.size() < kFramesShown)
      finding.frames.push_back(fmt::format("{} {}:{}", frame.function, frame.file, frame.line));
  }

  if (finding.verdict == Blame::kHarness && bench.earlier) return;
  if (finding.verdict == Blame::kHarness) name = fingerprint(name + finding.harness);
  write_file(files / name / "input", group.fault.input);
  finding.input = "findings/" + name + "/input";
  const trial::Batch again = bench.probe.replay({read_file(files / name / "input")});
  if (!again.fault || again.fault->kind != finding.kind) {
    finding.verdict = Blame::kUnclear;
    finding.evidence.emplace_back("the saved input does not always fail");
  }
  if (finding.verdict == Blame::kBug) prepare_report(group, files / name, "findings/" + name);
  if (bench.earlier) {
    write_file(files / name / trial::kHarnessFile, bench.code);
    finding.earlier_harness = fmt::format("findings/{}/{}", name, trial::kHarnessFile);
    return;
  }
  const project::HarnessLayout folder = bench.target.layout().harness(finding.harness);
  if (finding.verdict == Blame::kHarness) teach(folder, judgement.failure);
  // Nothing tells which call of a doubtful sequence is to blame, so each leads a lesson. The finding stays.
  harness::Failure lesson = judgement.failure;
  for (size_t turn = 0; judgement.needs_sequence && turn < lesson.suspects.size(); ++turn) {
    teach(folder, lesson);
    std::rotate(lesson.suspects.begin(), lesson.suspects.begin() + 1, lesson.suspects.end());
  }
}

/// One verdict serves all harnesses that show a fault, but that a harness is blamed says nothing of the next.
std::optional<Finding> judge_alike(std::vector<Group>& alike, const std::string& name,
                                   const seeds::Pool& pool, const Scratch& files,
                                   std::vector<Finding>& blamed) {
  std::optional<Finding> shared;
  for (Group& group : alike) {
    if (shared) {
      shared->count += group.finding.count;
      add_once(shared->harnesses, group.finding.harnesses.front());
      continue;
    }
    judge(group, name, pool, files);
    if (group.finding.verdict != Blame::kHarness) {
      shared = group.finding;
    } else if (!group.bench->earlier) {
      blamed.push_back(group.finding);
    }
  }
  return shared;
}

}  // namespace

Findings examine(const project::Layout& layout, const std::vector<Case>& cases, const Path& file,
                 const std::vector<trial::Sighting>& sightings) {
  Findings all;
  std::list<Bench> benches;
  Groups groups;
  for (const Case& one : cases) {
    if (!one.inputs.empty())
      replay_all(benches.emplace_back(layout, one.source, false), one.inputs, groups, all.not_reproduced);
  }
  const Path home = fs::absolute(file).parent_path();
  const Scratch files(home / ".findings.part");
  const seeds::Pool pool = groups.empty() && sightings.empty() ? seeds::Pool() : seeds::load_pool(layout);
  Strings reported;
  const auto report = [&](Groups& found) {
    for (auto& [name, alike] : found) {
      if (contains(reported, name)) continue;
      if (const auto finding = judge_alike(alike, name, pool, files, all.findings)) {
        all.findings.push_back(*finding);
        reported.push_back(name);
      }
    }
  };
  report(groups);
  for (const trial::Sighting& sighting : sightings) {
    if (contains(reported, sighting.fault_name)) continue;
    try {
      Groups seen;
      Strings gone;
      Bench bench(layout, sighting.folder.source(), true);
      replay_all(bench, files_below(sighting.folder.crashes()), seen, gone);
      report(seen);
    } catch (const trial::Rejection& rejection) {
      say("{} no longer runs: {}", sighting.folder.source().string(), rejection.what());
    }
  }
  std::ranges::stable_sort(all.findings, {}, &Finding::verdict);
  for (std::string& input : all.not_reproduced) input = fs::proximate(input, home);
  files.commit(home / "findings");
  save(file, all);
  return all;
}

}  // namespace lorimer::triage

#include "prove/triage/triage.h"

#include <list>
#include <set>

#include "base/json.h"
#include "base/template.h"
#include "prove/seeds/pool.h"
#include "prove/triage/reproducer.h"
#include "prove/trial/inputs.h"
#include "prove/trial/shrink.h"

namespace lorimer::triage {
namespace {

using trial::Blame;
using trial::Fault;
using trial::Frame;

constexpr size_t kFramesCompared = 3;
constexpr size_t kReferences = 6;
constexpr size_t kReferenceCandidates = 200;
/// Each costs the whole time limit, and few say anything new.
constexpr int kMostStallsReplayed = 10;

struct Bench {
  Bench(const project::Layout& layout, const Path& source)
      : target(layout, read_file(source), harness::load_description(Path(source).replace_extension(".json"))),
        probe(target) {
    probe.watch_returned_frames();
  }

  trial::Target target;
  trial::Probe probe;
};

struct Group {
  Bench* bench;
  Fault fault;
  Finding finding;
};

trial::Frames project_frames(Bench& bench, const Fault& fault) {
  trial::Frames frames = bench.probe.symbols().frames(fault.stack);
  std::erase_if(frames, [](const Frame& frame) { return frame.owner != Frame::kProject; });
  return frames;
}

std::string key_of(Bench& bench, const Fault& fault) {
  trial::Frames frames = project_frames(bench, fault);
  // Where a stall or a deep recursion is interrupted is chance. How it was entered is not.
  if (fault.kind == "timeout") std::ranges::reverse(frames);
  std::set<std::string> functions;
  const size_t compared = fault.kind == "timeout" ? 1 : fault.kind == "stack-overflow" ? 32 : kFramesCompared;
  for (size_t i = fault.kind == "stack-overflow" ? 8 : 0; i < std::min(frames.size(), compared); ++i)
    functions.insert(frames[i].function);
  return fault.kind + " " +
         (frames.empty() ? bench.target.description().id : join({functions.begin(), functions.end()}, " "));
}

void replay_all(Bench& bench, std::vector<Path> inputs, std::map<std::string, Group>& groups,
                Strings& not_reproduced) {
  std::ranges::sort(inputs, {}, [](const Path& input) { return std::pair(fs::file_size(input), input); });
  std::vector<Fault> faults;
  int stalls = 0;
  for (const Path& input : inputs) {
    const bool known_slow =
        has_text(input.filename().string(), "timeout") || input.parent_path().filename() == "hangs";
    if (known_slow && ++stalls > kMostStallsReplayed) continue;
    trial::Batch batch = bench.probe.replay({read_file(input)});
    batch.fault ? faults.push_back(std::move(*batch.fault)) : not_reproduced.push_back(input);
  }
  std::vector<const Fault*> all;
  all.reserve(faults.size());
  for (const Fault& fault : faults) all.push_back(&fault);
  bench.probe.symbols().learn(all);
  for (const Fault& fault : faults) {
    Group& group = groups.try_emplace(key_of(bench, fault), Group{&bench, fault}).first->second;
    ++group.finding.count;
    add_once(group.finding.harnesses, bench.target.description().id);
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

void judge(Group& group, const std::string& key, const seeds::Pool& pool, const Scratch& files) {
  Bench& bench = *group.bench;
  Finding& finding = group.finding;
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
  finding.version = bench.target.project().version;
  finding.trace = bench.probe.symbols().trace(group.fault);
  for (const Frame& frame : project_frames(bench, group.fault)) {
    if (finding.frames.empty()) finding.function = frame.function;
    if (finding.frames.size() < kFramesCompared)
      finding.frames.push_back(fmt::format("{} {}:{}", frame.function, frame.file, frame.line));
  }

  const std::string name = fingerprint(key);
  write_file(files / name / "input", group.fault.input);
  finding.input = "findings/" + name + "/input";
  const trial::Batch again = bench.probe.replay({read_file(files / name / "input")});
  if (!again.fault || again.fault->kind != finding.kind) {
    finding.verdict = Blame::kUnclear;
    finding.evidence.emplace_back("the saved input does not always fail");
  }
  if (finding.verdict == Blame::kBug) prepare_report(group, files / name, "findings/" + name);
  const project::HarnessLayout folder = bench.target.layout().harness(finding.harness);
  if (finding.verdict == Blame::kHarness) teach(folder, judgement.failure);
  // Nothing tells which call of a doubtful sequence is to blame, so each leads a lesson. The finding stays.
  harness::Failure lesson = judgement.failure;
  for (size_t turn = 0; judgement.needs_sequence && turn < lesson.suspects.size(); ++turn) {
    teach(folder, lesson);
    std::rotate(lesson.suspects.begin(), lesson.suspects.begin() + 1, lesson.suspects.end());
  }
}

}  // namespace

Findings examine(const project::Layout& layout, const std::vector<Case>& cases, const Path& file) {
  Findings all;
  std::list<Bench> benches;
  std::map<std::string, Group> groups;
  for (const Case& one : cases) {
    if (!one.inputs.empty())
      replay_all(benches.emplace_back(layout, one.source), one.inputs, groups, all.not_reproduced);
  }
  const Path home = fs::absolute(file).parent_path();
  const Scratch files(home / ".findings.part");
  const seeds::Pool pool = groups.empty() ? seeds::Pool() : seeds::load_pool(layout);
  for (auto& [key, group] : groups) {
    judge(group, key, pool, files);
    all.findings.push_back(group.finding);
  }
  std::ranges::stable_sort(all.findings, {}, &Finding::verdict);
  for (std::string& input : all.not_reproduced) input = fs::proximate(input, home);
  files.commit(home / "findings");
  save(file, all);
  return all;
}

}  // namespace lorimer::triage

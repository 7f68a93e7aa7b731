#include "ship/pipeline/emission.h"

#include <future>

#include "base/json.h"
#include "base/sandbox.h"
#include "learn/graph/labels.h"
#include "prove/coverage/coverage.h"
#include "prove/triage/triage.h"
#include "ship/ossfuzz/fewest_seeds.h"
#include "ship/ossfuzz/proof.h"
#include "ship/ossfuzz/shared_helpers.h"
#include "ship/pipeline/schedule.h"
#include "target/project/custody.h"
#include "write/stages/parts.h"

namespace lorimer::pipeline {
namespace {

std::set<std::string> public_functions(const coverage::Coverage& reached, const graph::Labels& labels) {
  std::set<std::string> names;
  for (const graph::Label& label : labels.functions) {
    if (reached.functions.reached.contains(label.name)) names.insert(label.name);
  }
  return names;
}

/// The first finding with this verdict that the harness shows as its code stands now.
const triage::Finding* shown_by(const std::string& id, const Path& source, trial::Blame verdict,
                                const std::vector<triage::Finding>& findings) {
  const auto found = std::ranges::find_if(findings, [&](const triage::Finding& finding) {
    return finding.verdict == verdict && finding.harness == id &&
           (finding.code.empty() || finding.code == fingerprint(read_file(source)));
  });
  return found == findings.end() ? nullptr : &*found;
}

std::string why_blamed(const triage::Finding& finding) {
  return fmt::format("it fails by its own fault ({}{}): {}", finding.kind,
                     finding.function.empty() ? "" : " in " + finding.function, join(finding.evidence, "; "));
}

size_t own_lines(const std::string& source) {
  const size_t header = source.rfind("#include \"");
  return lines_of(header == std::string::npos ? source : source.substr(header)).size();
}

std::vector<Candidate> proven_candidates(const project::Layout& layout) {
  const std::vector<triage::Finding> findings = triage::load_findings(layout.findings()).findings;
  const graph::Labels labels = graph::load_labels(layout.labels());
  std::vector<Candidate> candidates;
  for (const std::string& id : scheduled_ids(layout)) {
    const auto result = load_result(layout.harness(id));
    if (!result || !result->proven) continue;
    const Path source = layout.harness(id).source();
    const triage::Finding* blame = shown_by(id, source, trial::Blame::kHarness, findings);
    const graph::Label* way_in = labels.find(result->isf);
    const auto reached = load<coverage::Coverage>(layout.harness(id).coverage());
    const std::string code = read_file(source);
    candidates.push_back({.id = id,
                          .branches = reached.branches.reached,
                          .found_bug = shown_by(id, source, trial::Blame::kBug, findings) != nullptr,
                          .exact = way_in != nullptr && way_in->first("bytes") != nullptr,
                          .functions = public_functions(reached, labels),
                          .unfit = blame == nullptr ? "" : why_blamed(*blame),
                          .edited = result->edited,
                          .checks = has_text(code, "fuzz_expect("),
                          .whole = stages::whole_of(layout, id),
                          .endured = result->endured,
                          .lines = own_lines(code)});
  }
  return candidates;
}

/// Runs the target once on each seed, and on the empty input, as OSS-Fuzz's runner would. An input that
/// fails is saved as `failed`. Unshuffled, it is the same one in every run.
Outcome start(const ossfuzz::Target& target, const Path& seeds, const Path& failed) {
  Command command = {
      .arguments = {target.executable, "-runs=0", "-shuffle=0", ossfuzz::kMemoryLimit, ossfuzz::kTimeLimit},
      .environment = {{"ASAN_OPTIONS",
                       "detect_leaks=1:detect_stack_use_after_return=1:allocator_may_return_null=1:"
                       "handle_abort=1"}}};
  append(command.arguments, target.libfuzzer_flags);
  if (!target.dictionary.empty()) command.arguments.push_back("-dict=" + target.dictionary.string());
  append(command.arguments, {"-exact_artifact_path=" + failed.string(), seeds});
  return run(sandboxed(command, {seeds.parent_path()}));
}

bool shows_known_finding(const project::Layout& layout, const std::string& report) {
  const std::vector<triage::Finding> findings = triage::load_findings(layout.findings()).findings;
  return std::ranges::any_of(findings, [&](const triage::Finding& finding) {
    const std::string kind = finding.kind == "bad-free" ? "attempting free" : lower(finding.kind);
    return finding.verdict != trial::Blame::kHarness && has_text(lower(report), kind) &&
           has_text(report, fmt::format(" in {} ", finding.function));
  });
}

/// The trials do not watch returned frames, so a seed may fail here for the first time.
void send_to_triage(const project::Layout& layout, const std::string& id, const std::string& seed) {
  write_file(layout.harness(id).crashes() / ("seed-" + fingerprint(seed)), seed);
  std::vector<triage::Case> cases;
  for (const std::string& other : scheduled_ids(layout))
    cases.push_back({layout.harness(other).source(), files_below(layout.harness(other).crashes())});
  triage::examine(layout, cases, layout.findings());
}

/// Starts the target, leaving out of `seeds` and of the `shipped` each seed that shows a finding.
Outcome start_without_findings(const project::Layout& layout, const std::string& id,
                               const ossfuzz::Target& target, const Path& seeds, Strings& shipped) {
  const Path failed = seeds.parent_path() / "failed";
  for (;;) {
    fs::remove(failed);
    Outcome outcome = start(target, seeds, failed);
    if (outcome.ok() || !fs::exists(failed)) return outcome;
    const std::string seed = read_file(failed);
    if (!shows_known_finding(layout, outcome.err)) send_to_triage(layout, id, seed);
    if (!shows_known_finding(layout, outcome.err) || !fs::remove(seeds / fingerprint(seed))) return outcome;
    std::erase(shipped, seed);
  }
}

/// Builds the directory and counts the chosen harnesses' seeds. Returns those whose targets fail.
std::vector<Omitted> prove(const project::Layout& layout, std::vector<Chosen>& chosen,
                           ossfuzz::Seeds& shipped) {
  const auto targets = ossfuzz::finish_proof(layout);
  std::vector<Omitted> failures;
  for (Chosen& one : chosen) {
    const std::string name = harness::load_description(layout.harness(one.id).description()).target_name();
    const auto target =
        std::find_if(targets.begin(), targets.end(), [&](const auto& built) { return built.name == name; });
    if (target == targets.end()) {
      failures.push_back({one.id, "oss-fuzz/build.sh does not build it"});
      continue;
    }

    const Scratch scratch(layout.scratch("emit"));
    const Path seeds = scratch / "seeds";
    fs::create_directory(seeds);
    ossfuzz::unpack_seeds(*target, seeds);
    const Outcome outcome = start_without_findings(layout, one.id, *target, seeds, shipped.of[name]);
    one.seeds = files_below(seeds).size();
    if (outcome.ok()) continue;
    write_file(layout.log(name), outcome.err);
    failures.push_back(
        {one.id, fmt::format("built by build.sh, it fails on its seeds; see logs/{}.log", name)});
  }
  return failures;
}

/// Seeds are minimised for the harnesses that have none in `seeds` yet.
void install(const project::Layout& layout, const std::vector<Chosen>& chosen, ossfuzz::Seeds& seeds) {
  std::vector<project::HarnessLayout> folders;
  std::map<std::string, std::future<Strings>> minimised;
  for (const Chosen& one : chosen) {
    const project::HarnessLayout& folder = folders.emplace_back(layout.harness(one.id));
    const std::string target = harness::load_description(folder.description()).target_name();
    if (seeds.of.contains(target)) continue;
    minimised[target] = std::async(
        std::launch::async, [&, folder] { return ossfuzz::fewest_seeds(layout, folder, *seeds.speller); });
  }
  for (auto& [target, fewest] : minimised) seeds.of[target] = fewest.get();
  const Scratch staged(layout.scratch("oss-fuzz"));
  ossfuzz::write_directory(layout, folders, staged.path(), seeds);
  ossfuzz::SharedHelpers(layout).share_in(staged.path());
  project::Custody(layout).install(staged.path(), layout.oss_fuzz());
}

}  // namespace

Selection choose(const project::Layout& layout) {
  return select_harnesses(proven_candidates(layout));
}

void emit(const project::Layout& layout) {
  std::vector<Candidate> candidates = proven_candidates(layout);
  // First, since a folder of format 1 tells the user's files by the time of selection.json.
  const project::Custody custody(layout);
  fs::remove(layout.selection());
  const ossfuzz::Speller speller(seeds::load_pool(layout));
  ossfuzz::Seeds seeds = {&speller};

  Selection selection = select_harnesses(candidates);
  while (!selection.chosen.empty()) {
    install(layout, selection.chosen, seeds);
    const auto offered = seeds.of;
    const std::vector<Omitted> failures = prove(layout, selection.chosen, seeds);
    if (failures.empty() && seeds.of != offered) install(layout, selection.chosen, seeds);
    if (failures.empty()) break;
    for (const Omitted& failure : failures) {
      say("{} is omitted: {}", failure.id, failure.why);
      std::ranges::find(candidates, failure.id, &Candidate::id)->unfit = failure.why;
    }
    selection = select_harnesses(candidates);
  }
  if (selection.chosen.empty()) custody.remove(layout.oss_fuzz());
  save(layout.selection(), selection);
}

Selection load_selection(const project::Layout& layout) {
  return load<Selection>(layout.selection());
}

}  // namespace lorimer::pipeline

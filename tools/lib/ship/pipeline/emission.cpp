#include "ship/pipeline/emission.h"

#include "base/json.h"
#include "base/sandbox.h"
#include "learn/flow/labels.h"
#include "prove/coverage/coverage.h"
#include "prove/triage/findings.h"
#include "ship/ossfuzz/directory.h"
#include "ship/pipeline/schedule.h"

namespace lorimer::pipeline {
namespace {

std::set<std::string> public_functions(const coverage::Coverage& reached, const flow::Labels& labels) {
  std::set<std::string> names;
  for (const flow::Label& label : labels.functions) {
    if (reached.functions.reached.contains(label.name)) names.insert(label.name);
  }
  return names;
}

std::vector<Candidate> proven_candidates(const project::Layout& layout) {
  const std::vector<triage::Finding> findings = triage::load_findings(layout.findings()).findings;
  const flow::Labels labels = flow::load_labels(layout.labels());
  std::vector<Candidate> candidates;
  for (const std::string& id : scheduled_ids(layout)) {
    const auto result = load_result(layout.harness(id));
    if (!result || !result->proven) continue;
    const bool found_bug = std::ranges::any_of(findings, [&](const triage::Finding& finding) {
      return finding.verdict == trial::Blame::kBug && finding.harness == id;
    });
    const flow::Label* way_in = labels.find(result->isf);
    const auto reached = load<coverage::Coverage>(layout.harness(id).coverage());
    candidates.push_back({.id = id,
                          .branches = reached.branches.reached,
                          .found_bug = found_bug,
                          .exact = way_in != nullptr && way_in->first(flow::Part::kBytes) != nullptr,
                          .functions = public_functions(reached, labels)});
  }
  return candidates;
}

/// Runs the target once on each seed, and on the empty input, as OSS-Fuzz's runner would.
Outcome start(const ossfuzz::Target& target, const Path& seeds) {
  Command command = {
      .arguments = {target.executable, "-runs=0", ossfuzz::kMemoryLimit, ossfuzz::kTimeLimit},
      .environment = {{"ASAN_OPTIONS",
                       "detect_leaks=1:detect_stack_use_after_return=1:allocator_may_return_null=1:"
                       "handle_abort=1"}}};
  append(command.arguments, target.libfuzzer_flags);
  if (!target.dictionary.empty()) command.arguments.push_back("-dict=" + target.dictionary.string());
  command.arguments.push_back(seeds);
  return run(sandboxed(command, {seeds.parent_path()}));
}

/// Builds the directory and counts the chosen harnesses' seeds. Returns those whose targets fail.
std::vector<Omitted> prove(const project::Layout& layout, std::vector<Chosen>& chosen) {
  const auto targets = ossfuzz::build({.directory = layout.oss_fuzz(),
                                       .project = project::load_project(layout).name,
                                       .source = layout.source(),
                                       .folder = layout.proof()});
  std::vector<Omitted> failures;
  for (Chosen& one : chosen) {
    const std::string name = harness::load_description(layout.harness(one.id).description()).target_name();
    const auto target =
        std::find_if(targets.begin(), targets.end(), [&](const auto& built) { return built.name == name; });
    if (target == targets.end()) throw Error("{}: build.sh made no {}", layout.oss_fuzz().string(), name);

    const Scratch scratch(layout.scratch("emit"));
    const Path seeds = scratch / "seeds";
    fs::create_directory(seeds);
    ossfuzz::unpack_seeds(*target, seeds);
    one.seeds = files_below(seeds).size();
    const Outcome outcome = start(*target, seeds);
    if (outcome.ok()) continue;
    write_file(layout.log(name), outcome.err);
    failures.push_back(
        {one.id, fmt::format("built by build.sh, it fails on its seeds; see logs/{}.log", name)});
  }
  return failures;
}

}  // namespace

Selection choose(const project::Layout& layout) {
  return select_harnesses(proven_candidates(layout));
}

void emit(const project::Layout& layout) {
  std::vector<Candidate> candidates = proven_candidates(layout);
  std::vector<Omitted> unfit;
  fs::remove(layout.selection());
  fs::remove_all(layout.oss_fuzz());

  Selection selection = select_harnesses(candidates);
  while (!selection.chosen.empty()) {
    std::vector<project::HarnessLayout> folders;
    folders.reserve(selection.chosen.size());
    for (const Chosen& chosen : selection.chosen) folders.push_back(layout.harness(chosen.id));
    ossfuzz::write_directory(layout, folders, layout.oss_fuzz());

    const std::vector<Omitted> failures = prove(layout, selection.chosen);
    if (failures.empty()) break;
    fs::remove_all(layout.oss_fuzz());
    for (const Omitted& failure : failures) {
      say("{} is omitted: {}", failure.id, failure.why);
      std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.id == failure.id; });
    }
    append(unfit, failures);
    selection = select_harnesses(candidates);
  }
  append(selection.omitted, unfit);
  save(layout.selection(), selection);
}

Selection load_selection(const project::Layout& layout) {
  return load<Selection>(layout.selection());
}

}  // namespace lorimer::pipeline

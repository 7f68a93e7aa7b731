#include "measure/results/findings.h"

#include "prove/triage/triage.h"
#include "ship/fuzzing/fuzzer.h"

namespace lorimer::results {
namespace {

std::vector<triage::Case> cases_of(const campaign::Campaign& campaign, const campaign::SetId& set) {
  const campaign::SetLayout frozen = campaign.layout.set(set);
  std::vector<triage::Case> cases;
  for (const std::string& target : campaign::read<campaign::Built>(frozen.built()).targets) {
    triage::Case& one = cases.emplace_back(triage::Case{harness::source_of(frozen.directory(), target)});
    for (const campaign::TrialId& id : campaign.trials()) {
      if (id.set().name() != set.name()) continue;
      const auto fuzzer =
          fuzzing::make_fuzzer(campaign::engine_of(id.mode), campaign.layout.trial(id).target(target));
      append(one.inputs, fuzzer->crashes());
      append(one.inputs, fuzzer->hangs());
    }
  }
  return cases;
}

void triage_project(const campaign::Campaign& campaign, const campaign::SetId& set) {
  const std::vector<triage::Case> cases = cases_of(campaign, set);
  std::string listing;
  for (const triage::Case& one : cases) {
    for (const Path& input : one.inputs) listing += input.string() + "\n";
  }
  const Path file = campaign.layout.findings(set.project);
  const Path seen = file.parent_path() / "inputs.txt";
  if (listing.empty() || (fs::exists(seen) && read_file(seen) == listing)) return;

  const project::Layout work(campaign.layout.workdir() / set.project);
  const std::string version =
      campaign::read<campaign::Frozen>(campaign.layout.set(set).frozen()).project_version;
  if (project::load_project(work).version != version)
    throw Error("{} no longer holds version {}", work.root().string(), version);
  say("Triaging the crashes of {}", set.project);
  triage::examine(work, cases, file);
  write_file(seen, listing);
}

}  // namespace

void triage_crashes(const campaign::Campaign& campaign) {
  for (const campaign::SetId& set : campaign.sets()) {
    if (set.harness_set != campaign::kGenerated || !fs::exists(campaign.layout.set(set).built())) continue;
    try {
      triage_project(campaign, set);
    } catch (const std::exception& error) {
      say("The crashes of {} are grouped but not triaged: {}", set.project, error.what());
    }
  }
}

}  // namespace lorimer::results

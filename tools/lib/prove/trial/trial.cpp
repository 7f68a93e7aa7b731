#include "prove/trial/trial.h"

#include "base/json.h"
#include "prove/harness/edits.h"
#include "prove/seeds/dictionary.h"
#include "prove/trial/checks.h"
#include "prove/trial/explore.h"
#include "prove/trial/reach.h"
#include "prove/trial/selection.h"
#include "prove/trial/sightings.h"
#include "prove/trial/whole_document.h"

namespace lorimer::trial {
namespace {

/// So many of the project's own documents are tried first.
constexpr size_t kBeforeTheBred = 100;
/// With less, a build or a run may have failed for want of it.
constexpr uintmax_t kLeastRoom = 64 << 20;
constexpr long kRunsForAComplaint = 10;

/// Writes each input under a name that depends on its content alone.
std::vector<Path> write_inputs(const Path& folder, const Strings& inputs) {
  fs::create_directories(folder);
  std::vector<Path> files;
  for (const std::string& input : inputs) write_file(files.emplace_back(folder / fingerprint(input)), input);
  return files;
}

/// A user's seed may be a whole input or a bare document, so it is tried as both.
seeds::Pool candidates_for(const Target& target, const project::HarnessLayout& folder) {
  seeds::Pool pool;
  for (const Path& file : harness::added_seeds(target.layout(), target.description().id))
    pool.push_back({seeds::Kind::kRecorded, "", read_file(file)});
  append(pool, seeds::load_pool(target.layout()));
  seeds::Pool bred;
  for (const Path& place : {made_in(target.layout().harness(target.description().id)), bred_in(folder)}) {
    for (const Path& file : files_below(place)) bred.push_back({seeds::Kind::kEncoded, "", read_file(file)});
  }
  pool.insert(pool.begin() + std::min(pool.size(), kBeforeTheBred), bred.begin(), bred.end());
  return pool;
}

/// Returns the seeds. Throws a Rejection.
Strings examine(Record& record, const seeds::Pool& pool, const project::HarnessLayout& folder, long seed,
                Work endurance, Verdict& verdict) {
  const Path dictionary = fs::absolute(folder.dictionary());
  Strings suspects;
  for (const Path& file : files_below(suspects_in(folder))) suspects.push_back(read_file(file));
  for (const Path& file : harness::added_seeds(record.probe().target().layout(), record.description().id))
    suspects.push_back(read_file(file));

  Explorer explorer(record, seed);
  explorer.run_junk();
  verdict.pool_cut_short = !explorer.run_pool(pool, endurance);
  explorer.run_suspects(suspects);
  explorer.run_choices(Origin::kPool);
  explorer.run_pool_with_choices(pool);
  if (pool.empty()) explorer.run_choices(Origin::kMadeUp);
  Strings seeds = select_seeds(record);
  explorer.fuzz(seeds, dictionary);
  explorer.run_choices(Origin::kFuzzing);
  explorer.run_for_missing_calls();
  if (endurance > 0) explorer.endure(seeds, dictionary, endurance);

  check_findings_are_rare(record);
  check_entry_runs(record);
  check_content_matters(record);
  // A program of the rules cannot cut its document, and a user may mean to.
  if (record.description().author == harness::Author::kModel &&
      !project::Custody(record.probe().target().layout()).is_users(folder.source()))
    check_whole_document(record);
  check_samples_pass(record);
  check_no_state_carried(record);
  return seeds;
}

/// Standard error stays open where it is seldom used, since a failed assertion is named there.
int flooded_streams(const std::vector<Observation>& runs) {
  const bool complains =
      std::ranges::count_if(runs, &Run::complained) * kRunsForAComplaint > std::ssize(runs);
  return (std::ranges::any_of(runs, &Run::printed) ? 1 : 0) | (complains ? 2 : 0);
}

bool stands_despite(const Judgement& finding, const harness::Failure& failure) {
  return finding.vouched || (finding.blame == Blame::kBug && !contains(failure.suspects, finding.call));
}

void prove(Probe& probe, const project::HarnessLayout& folder, long seed, Work endurance, Verdict& verdict) {
  const Target& target = probe.target();
  project::Custody(target.layout()).write(folder.dictionary(), seeds::dictionary_text(target.description()));
  const seeds::Pool pool = candidates_for(target, folder);
  Record record(probe, pool);
  Strings seeds;
  try {
    seeds = examine(record, pool, folder, seed, endurance, verdict);
  } catch (const Rejection& rejection) {
    for (const Judgement& finding : record.findings()) {
      if (stands_despite(finding, rejection.failure)) keep_sighting(probe, finding);
    }
    throw;
  }
  verdict.detours = record.detours();
  verdict.close_fd_mask = flooded_streams(record.observations());
  verdict.seeds = static_cast<int>(write_inputs(folder.seeds(), seeds).size());
  verdict.accepted_seeds = static_cast<int>(std::count_if(
      seeds.begin(), seeds.end(), [&](const std::string& input) { return record.accepted(input); }));

  fs::create_directories(folder.crashes());
  for (const Judgement& finding : record.findings()) {
    const std::string name = finding.fault.kind + "-" + fingerprint(finding.fault.input);
    add_once(verdict.crashes, name);
    write_file(folder.crashes() / name, finding.fault.input);
    keep_sighting(probe, finding);
  }

  const Path covering = target.folder() / "covering";
  const coverage::Measured measured =
      measure_coverage(target, write_inputs(covering, select_covering(record)));

  save(folder.coverage(), measured.project);
  coverage::save_inventory(folder.inventory(), measured.inventory);
  const Strings plainest = target.description().author == harness::Author::kModel
                               ? select_plainest(record)
                               : select_empty_if_it_does_much(record);
  if (!plainest.empty())
    save(baseline_in(folder),
         measure_coverage(target, write_inputs(target.folder() / "plainest", plainest)).project);
  verdict.branches = static_cast<int>(measured.project.branches.reached.size());
  verdict.functions = static_cast<int>(measured.project.functions.reached.size());
  verdict.calls = weigh_calls(record);
  verdict.failure = dead_calls(record);
}

}  // namespace

Path bred_in(const project::HarnessLayout& folder) {
  return folder.root / "bred";
}

Path made_in(const project::HarnessLayout& home) {
  return home.root / "made";
}

Path suspects_in(const project::HarnessLayout& folder) {
  return folder.root / "suspects";
}

Path baseline_in(const project::HarnessLayout& folder) {
  return folder.root / "baseline.json";
}

std::vector<Path> figures_in(const project::HarnessLayout& folder) {
  return {folder.trial(), folder.coverage(), folder.inventory(), baseline_in(folder)};
}

void remove_products(const project::Layout& layout, const project::HarnessLayout& folder) {
  for (const Path& file : figures_in(folder)) fs::remove(file);
  const project::Custody custody(layout);
  for (const Path& place : {folder.seeds(), folder.dictionary(), folder.crashes()}) custody.remove(place);
}

Verdict try_harness(const project::Layout& layout, const project::HarnessLayout& folder, long seed,
                    double endurance) {
  std::optional<Target> target;
  return try_harness(layout, folder, seed, endurance, target);
}

Verdict try_harness(const project::Layout& layout, const project::HarnessLayout& folder, long seed,
                    double endurance, std::optional<Target>& target) {
  const std::string source = read_file(folder.source());
  const harness::Description description = harness::load_description(folder.description());
  remove_products(layout, folder);

  Verdict verdict;
  std::optional<Probe> probe;
  try {
    prove(probe.emplace(target.emplace(layout, source, description)), folder, seed,
          static_cast<Work>(endurance * kSecond), verdict);
  } catch (const Rejection& rejection) {
    verdict.failure = rejection.failure;
  }
  if (fs::space(folder.root).available < kLeastRoom)
    throw Error("{}: the disk is nearly full, so no trial can be trusted", folder.root.string());
  if (probe) verdict.executions = probe->executions();
  save(folder.trial(), verdict);
  return verdict;
}

}  // namespace lorimer::trial

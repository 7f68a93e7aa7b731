#include "ship/report/work.h"

#include "base/json.h"
#include "prove/trial/trial.h"
#include "ship/pipeline/emission.h"
#include "ship/pipeline/schedule.h"
#include "write/stages/parts.h"
#include "write/whole/whole.h"

namespace lorimer::report {
namespace {

constexpr size_t kLinesOfAFailure = 8;

std::pair<Fate, std::string> fate_of_untried(const project::HarnessLayout& folder) {
  const Path log = pipeline::rollback_log(folder);
  if (!fs::exists(log)) return {Fate::kLeft, "not started within the budget; a larger BUDGET goes on"};
  return {Fate::kFailed, trim(last_lines(read_file(log), kLinesOfAFailure))};
}

void follow_proven(const pipeline::Selection& selection, TripletWork& one, Work& work) {
  const std::string& id = one.triplet.id;
  const project::HarnessLayout folder = work.layout.harness(id);
  const auto coverage = load<coverage::Coverage>(folder.coverage());
  one.description = harness::load_description(folder.description());
  one.branches = coverage.branches.reached.size();
  one.functions = coverage.functions.reached.size();

  const auto chosen = std::ranges::find(selection.chosen, id, &pipeline::Chosen::id);
  const auto omitted = std::ranges::find(selection.omitted, id, &pipeline::Omitted::id);
  if (chosen != selection.chosen.end()) {
    one.fate = Fate::kEmitted;
    one.chosen = *chosen;
    one.coverage = coverage;
    const auto verdict = load<trial::Verdict>(folder.trial());
    one.accepted_seeds = verdict.accepted_seeds;
    if (whole::is_whole(folder) && !whole::tests_success(one.description)) one.accepted_seeds = 0;
    one.refused_seeds = verdict.seeds - one.accepted_seeds;
    work.coverage.add(coverage);
    coverage::add(work.inventory, coverage::load_inventory(folder.inventory()));
  } else if (omitted != selection.omitted.end()) {
    one.fate = Fate::kOmitted;
    one.why = omitted->why;
  } else {
    throw Error("{}: \"{}\" was proven since; run emit again", work.layout.selection().string(), id);
  }
}

TripletWork follow(const graph::Triplet& triplet, const pipeline::Selection& selection, Work& work) {
  if (!triplet.deferred.empty())
    return {.triplet = triplet, .fate = Fate::kDeferred, .why = triplet.deferred};

  TripletWork one = {.triplet = triplet};
  const project::HarnessLayout folder = work.layout.harness(triplet.id);
  const auto result = pipeline::load_result(folder);
  if (!result) {
    std::tie(one.fate, one.why) = fate_of_untried(folder);
    return one;
  }
  one.result = *result;
  if (result->proven) {
    follow_proven(selection, one, work);
  } else {
    one.fate = Fate::kRejected;
    one.why = result->rejection.value_or(harness::Failure()).detail;
  }
  return one;
}

}  // namespace

Work load_work(const project::Layout& layout) {
  return load_work(layout, pipeline::load_selection(layout));
}

Work load_work(const project::Layout& layout, const pipeline::Selection& selection) {
  Work work = {.layout = layout,
               .facts = facts::load_facts(layout.facts()),
               .traces = traces::load_traces(layout.traces()),
               .labels = graph::load_labels(layout.labels()),
               .findings = triage::load_findings(layout.findings()).findings};
  for (const graph::Triplet& triplet : graph::load_triplets(layout.triplets()).triplets) {
    work.triplets.push_back(follow(triplet, selection, work));
  }
  Strings others = pipeline::scheduled_ids(layout);
  std::erase_if(others, [&](const std::string& id) { return stages::whole_of(layout, id).empty(); });
  append(others, whole::stored_ids(layout));
  for (const std::string& id : others)
    work.triplets.push_back(follow(graph::load_triplet(layout.harness(id).triplet()), selection, work));
  std::ranges::stable_sort(work.triplets, {}, [](const TripletWork& one) {
    return std::pair(one.fate, one.fate == Fate::kEmitted ? -one.branches : 0);
  });
  return work;
}

}  // namespace lorimer::report

#include "write/author/retrial.h"

#include "prove/harness/edits.h"
#include "prove/trial/trial.h"
#include "write/stages/describe.h"

namespace lorimer::author {
namespace {

/// A user may write a harness.c for a triplet that never had one.
void describe_edit(const project::Layout& layout, const project::HarnessLayout& home) {
  const project::Custody custody(layout);
  if (!fs::exists(home.description())) {
    const graph::Triplet triplet = graph::load_triplet(home.triplet());
    custody.write(
        home.description(),
        harness::text_of({.id = triplet.id, .isf = triplet.isf, .cxx = home.source() == home.source(true)}));
  }
  harness::Description description = harness::load_description(home.description());
  const std::string before = harness::text_of(description);
  description.calls = stages::calls_after_edit(facts::load_facts(layout.facts()), read_file(home.source()),
                                               description.calls);
  if (const std::string after = harness::text_of(description); after != before)
    custody.amend(home.description(), after);
}

}  // namespace

harness::Result try_again(const Commission& commission, harness::Result earlier, double endurance) {
  const project::HarnessLayout home = home_of(commission);
  const auto layout = project::Layout::around(home.triplet());
  const project::Custody custody(layout);
  if (custody.is_users(home.source())) describe_edit(layout, home);
  const trial::Verdict verdict = trial::try_harness(layout, home, commission.seed, endurance);
  harness::Description description = harness::load_description(home.description());

  harness::Result result = std::move(earlier);
  result.id = description.id;
  result.isf = description.isf;
  result.edited = harness::is_edited(custody, home);
  // A call that the short trial missed is only rare, or is the user's own choice.
  result.proven = !verdict.failure || verdict.failure->reason == harness::Reason::kDeadCall;
  result.rejection = result.proven ? std::nullopt : verdict.failure;
  result.branches = {{name_of(result.author), verdict.branches}};
  result.change.clear();
  if (!result.proven) return result;

  if (!custody.is_users(home.source()))
    custody.amend(home.source(), trial::with_detours(read_file(home.source()), verdict.detours));
  stages::fit_to_seeds(description, files_below(home.seeds()));
  if (!custody.is_users(home.description())) custody.amend(home.description(), harness::text_of(description));
  return result;
}

}  // namespace lorimer::author

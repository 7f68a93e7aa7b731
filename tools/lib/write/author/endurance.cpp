#include "write/author/endurance.h"

#include <set>

#include "base/json.h"
#include "prove/harness/edits.h"
#include "prove/trial/trial.h"
#include "write/author/provenance.h"
#include "write/empirical/policy.h"
#include "write/stages/parts.h"

namespace lorimer::author {
namespace {

using harness::Author;
using project::HarnessLayout;

/// With fewer functions than this, the short trial has met their sequences.
constexpr long kFewestFunctions = 8;
constexpr long kFunctionsForASecond = 3;
constexpr long kMostSeconds = 30;
constexpr long kSecondsForSeeds = 6;

long seconds_for(const HarnessLayout& home, long effort) {
  std::set<std::string> functions;
  for (const harness::Call& call : harness::load_description(home.description()).calls)
    functions.insert(call.function);
  const long count = std::ssize(functions);
  const long for_calls = count < kFewestFunctions ? 0 : std::min(count / kFunctionsForASecond, kMostSeconds);
  const bool has_seeds_left = fs::exists(home.trial()) && load<trial::Verdict>(home.trial()).pool_cut_short;
  return effort * std::max(for_calls, has_seeds_left ? kSecondsForSeeds : 0);
}

bool passes_as_it_is(const HarnessLayout& home, const HarnessLayout& side, long seed, long seconds) {
  fs::copy(home.source(), side.root);
  fs::copy(home.description(), side.description());
  const auto failure =
      trial::try_harness(project::Layout::around(home.triplet()), side, seed, seconds).failure;
  return !failure || failure->reason == harness::Reason::kDeadCall;
}

/// The rules go on from the decisions that they had come to.
void roll_on(const Commission& commission, const HarnessLayout& home, const HarnessLayout& side, long seconds,
             harness::Result& result) {
  stages::Course course = course_for(commission, side, home, Author::kRules);
  course.lessons.clear();
  course.given = load<stages::Steering>(home.steering()).taken;
  if (fs::exists(home.stage(3)) && stages::load_draft(home.stage(3)).program) {
    for (const int stage : {1, 2, 3}) fs::copy(home.stage(stage), side.stage(stage));
    course.resume_at = stages::kLastStage;
  }
  course.endurance = seconds;
  course.progress = "enduring";
  empirical::Policy policy;
  const harness::Result longer = stages::roll(course, policy);
  append(result.attempts, longer.attempts);
  result.author = longer.author;
  result.proven = longer.proven;
  result.rejection = longer.rejection;
  result.left_out = longer.left_out;
}

}  // namespace

harness::Result endure(const Commission& commission) {
  const HarnessLayout home = home_of(commission);
  auto result = load<harness::Result>(home.result());
  if (!result.proven || result.endured) return result;
  const bool edited = harness::is_edited(project::Custody(project::Layout::around(home.triplet())), home);
  const long seconds = seconds_for(home, commission.effort);
  const bool is_part = !stages::whole_of(project::Layout::around(home.triplet()), result.id).empty();
  if (edited || (seconds == 0 && !is_part)) return result;

  const Scratch scratch(home.root / "endured");
  const HarnessLayout side = {scratch.path()};
  fs::copy(home.triplet(), side.triplet());
  if (seconds > 0 &&
      (result.author == Author::kRules || !passes_as_it_is(home, side, commission.seed, seconds)))
    roll_on(commission, home, side, seconds, result);
  result.endured = true;
  // Without its result, a folder that is left half replaced is made again.
  std::optional<Provenance> provenance = stored_provenance(home);
  fs::remove(home.provenance());
  fs::remove(home.result());
  if (result.proven && seconds > 0) stages::take_over(home, side, result.author == Author::kRules);
  save(home.result(), result);
  if (provenance) {
    provenance->result = result;
    save(home.provenance(), *provenance);
  }
  return result;
}

}  // namespace lorimer::author

#include "author/commission.h"

#include "base/json.h"
#include "rules/policy.h"

namespace lorimer::author {
namespace {

constexpr long kAttemptsForEachEffort = 30;

}  // namespace

harness::Result carry_out(const Commission& commission) {
  const project::HarnessLayout folder = {fs::absolute(commission.triplet).parent_path()};
  if (commission.triplet.filename() != folder.triplet().filename())
    throw UsageError("{}: expected a file named triplet.json, in a folder of its own",
                     commission.triplet.string());
  for (const Path& old : {folder.result(), folder.journal(), folder.source()}) fs::remove(old);

  stages::Course course = {
      .folder = folder,
      .budget = static_cast<int>(commission.attempts > 0
                                     ? commission.attempts
                                     : kAttemptsForEachEffort * std::max(commission.effort, 1L)),
      .options = {"--seed", std::to_string(commission.seed)},
      .progress = commission.progress};
  if (fs::exists(folder.lessons())) course.lessons = load<harness::Lessons>(folder.lessons()).failures;
  rules::Policy policy;
  const harness::Result result = stages::roll(course, policy);
  save(folder.result(), result);
  return result;
}

}  // namespace lorimer::author

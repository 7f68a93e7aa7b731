#include "author/commission.h"

#include "base/json.h"
#include "prompted/policy.h"
#include "rules/policy.h"
#include "trial/trial.h"

namespace lorimer::author {
namespace {

using harness::Author;
using harness::Result;
using project::HarnessLayout;

// An attempt costs the rules a second or two, and a model many requests.
constexpr long kRulesAttempts = 30;
constexpr long kModelAttempts = 8;

/// What stage 4 leaves of a proven harness.
std::vector<Path> products_in(const HarnessLayout& folder) {
  return {folder.source(),  folder.description(), folder.seeds(), folder.dictionary(),
          folder.crashes(), folder.coverage(),    folder.trial(), folder.root / "inventory.json"};
}

Result run_course(const Commission& commission, const HarnessLayout& folder, stages::Policy& policy,
                  const HarnessLayout& home) {
  const bool by_model = policy.author() == Author::kModel;
  const long usual = (by_model ? kModelAttempts : kRulesAttempts) * std::max(commission.effort, 1L);
  stages::Course course = {
      .folder = folder,
      .journal = home.journal(),
      .budget = static_cast<int>(commission.attempts > 0 ? commission.attempts : usual),
      .options = {fmt::format("--seed={}", commission.seed), fmt::format("--effort={}", commission.effort)},
      .progress = commission.progress};
  if (by_model)
    append(course.options,
           {"--model=" + commission.model.string(), fmt::format("--tokens={}", commission.tokens),
            "--strategy=" + commission.strategy});
  if (fs::exists(home.lessons())) course.lessons = load<harness::Lessons>(home.lessons()).failures;
  Result result = stages::roll(course, policy);
  if (result.proven)
    result.branches[name_of(policy.author())] = load<trial::Verdict>(folder.trial()).branches;
  return result;
}

/// The model works in a folder of its own. Its harness takes the rules' place unless theirs reaches more.
Result compete(const Commission& commission, const HarnessLayout& home, Result by_rules) {
  const HarnessLayout own = {home.root / "model"};
  write_file(own.triplet(), read_file(home.triplet()));
  prompted::Policy policy(value_named<prompted::Strategy>(commission.strategy));
  const Result by_model = run_course(commission, own, policy, home);
  const bool wins =
      by_model.proven && (!by_rules.proven || by_model.branches.at("model") >= by_rules.branches.at("rules"));

  Result result = wins ? by_model : by_rules;
  result.attempts = by_rules.attempts;
  append(result.attempts, by_model.attempts);
  result.branches = by_rules.branches;
  result.branches.insert(by_model.branches.begin(), by_model.branches.end());
  result.cpu_seconds = by_rules.cpu_seconds + by_model.cpu_seconds;
  for (const Path& file : wins ? products_in(own) : std::vector<Path>()) {
    fs::remove_all(home.root / file.filename());
    fs::copy(file, home.root / file.filename(), fs::copy_options::recursive);
  }
  return result;
}

}  // namespace

Result carry_out(const Commission& commission) {
  const HarnessLayout home = {fs::absolute(commission.triplet).parent_path()};
  if (commission.triplet.filename() != home.triplet().filename())
    throw UsageError("{}: expected a file named triplet.json, in a folder of its own",
                     commission.triplet.string());
  for (const Path& old : {home.result(), home.journal(), home.root / "model"}) fs::remove_all(old);
  for (const Path& old : products_in(home)) fs::remove_all(old);

  rules::Policy policy;
  Result result = run_course(commission, home, policy, home);
  if (!commission.model.empty()) result = compete(commission, home, result);
  save(home.result(), result);
  return result;
}

}  // namespace lorimer::author

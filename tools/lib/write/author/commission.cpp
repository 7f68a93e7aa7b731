#include "write/author/commission.h"

#include "base/json.h"
#include "prove/trial/trial.h"
#include "write/empirical/policy.h"
#include "write/prompted/policy.h"

namespace lorimer::author {
namespace {

using harness::Author;
using harness::Result;
using project::HarnessLayout;

// An attempt costs the rules a second or two, and a model many requests.
constexpr long kRulesAttempts = 30;
constexpr long kModelAttempts = 8;

void count_branches(const HarnessLayout& folder, Result& result) {
  if (result.proven) result.branches[name_of(result.author)] = load<trial::Verdict>(folder.trial()).branches;
}

Result write_by_rules(const Commission& commission, const HarnessLayout& home) {
  empirical::Policy policy;
  Result result = stages::roll(course_for(commission, home, home, Author::kRules), policy);
  count_branches(home, result);
  return result;
}

/// The model works in a folder of its own. Its harness takes the rules' place unless theirs reaches more.
Result compete(const Commission& commission, const HarnessLayout& home, Result by_rules) {
  const HarnessLayout own = {home.root / "model"};
  write_file(own.triplet(), read_file(home.triplet()));
  prompted::Policy policy(value_named<prompted::Strategy>(commission.strategy));
  Result by_model = stages::roll(course_for(commission, own, home, Author::kModel), policy);
  count_branches(own, by_model);
  const bool wins =
      by_model.proven && (!by_rules.proven || by_model.branches.at("model") >= by_rules.branches.at("rules"));

  Result result = wins ? by_model : by_rules;
  result.attempts = by_rules.attempts;
  append(result.attempts, by_model.attempts);
  result.branches = by_rules.branches;
  result.branches.insert(by_model.branches.begin(), by_model.branches.end());
  result.cpu_seconds = by_rules.cpu_seconds + by_model.cpu_seconds;

  if (wins) stages::take_over(home, own, false);
  return result;
}

}  // namespace

HarnessLayout home_of(const Commission& commission) {
  HarnessLayout home = {fs::absolute(commission.triplet).parent_path()};
  if (commission.triplet.filename() != home.triplet().filename())
    throw UsageError("{}: expected a file named triplet.json, in a folder of its own",
                     commission.triplet.string());
  return home;
}

stages::Course course_for(const Commission& commission, const HarnessLayout& folder,
                          const HarnessLayout& home, Author author) {
  const bool by_model = author == Author::kModel;
  const long usual = (by_model ? kModelAttempts : kRulesAttempts) * std::max(commission.effort, 1L);
  stages::Course course = {.folder = folder,
                           .journal = home.journal(),
                           .budget = static_cast<int>(commission.attempts > 0 ? commission.attempts : usual),
                           .options = {fmt::format("--seed={}", commission.seed),
                                       fmt::format("--effort={}", std::max(commission.effort, 1L))},
                           .progress = commission.progress};
  if (by_model)
    append(course.options,
           {"--model=" + commission.model.string(), fmt::format("--tokens={}", commission.tokens),
            "--strategy=" + commission.strategy});
  if (fs::exists(home.lessons())) course.lessons = load<harness::Lessons>(home.lessons()).failures;
  return course;
}

Result carry_out(const Commission& commission) {
  const HarnessLayout home = home_of(commission);
  for (const Path& old : {home.result(), home.journal(), home.root / "model"}) fs::remove_all(old);
  for (const Path& old : stages::products_in(home)) fs::remove_all(old);

  Result result = write_by_rules(commission, home);
  if (!commission.model.empty()) result = compete(commission, home, result);
  save(home.result(), result);
  return result;
}

}  // namespace lorimer::author

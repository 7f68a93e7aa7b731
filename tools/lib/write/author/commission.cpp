#include "write/author/commission.h"

#include "base/json.h"
#include "prove/harness/edits.h"
#include "prove/trial/trial.h"
#include "write/author/provenance.h"
#include "write/author/retrial.h"
#include "write/empirical/policy.h"
#include "write/prompted/policy.h"
#include "write/stages/parts.h"
#include "write/whole/whole.h"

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

Result write_by_rules(const Commission& commission, const HarnessLayout& folder) {
  empirical::Policy policy;
  Result result = stages::roll(course_for(commission, folder, home_of(commission), Author::kRules), policy);
  count_branches(folder, result);
  return result;
}

/// The model works in a folder of its own. Its harness takes the rules' place unless theirs reaches more.
Result compete(const Commission& commission, const HarnessLayout& folder, Result by_rules) {
  const HarnessLayout own = {folder.root / "model"};
  write_file(own.triplet(), read_file(folder.triplet()));
  prompted::Policy policy(value_named<prompted::Strategy>(commission.strategy));
  Result by_model = stages::roll(course_for(commission, own, home_of(commission), Author::kModel), policy);
  count_branches(own, by_model);
  const bool wins =
      by_model.proven && (!by_rules.proven || by_model.branches.at("model") >= by_rules.branches.at("rules"));

  Result result = wins ? by_model : by_rules;
  result.attempts = by_rules.attempts;
  append(result.attempts, by_model.attempts);
  result.branches = by_rules.branches;
  result.branches.insert(by_model.branches.begin(), by_model.branches.end());
  result.cpu_seconds = by_rules.cpu_seconds + by_model.cpu_seconds;

  if (wins) stages::take_over(folder, own, false);
  return result;
}

Result write_in(const Commission& commission, const HarnessLayout& folder) {
  fs::remove(home_of(commission).journal());
  fs::remove_all(folder.root / "model");
  stages::remove_products(folder);
  const Result result = write_by_rules(commission, folder);
  // A part's whole has won against the model's harness already.
  const bool is_part = !stages::whole_of(project::Layout::around(folder.triplet()), result.id).empty();
  return commission.model.empty() || is_part ? result : compete(commission, folder, result);
}

void tell(const Commission& commission, const Result& result, std::string_view news) {
  say("{}{}: {}", commission.progress.empty() ? "" : "[" + commission.progress + "] ", result.isf, news);
}

/// Lorimer's harness is written anew only if the one that there is will not do.
Result renew(const Commission& commission, const std::optional<Provenance>& earlier, const Provenance& now) {
  const HarnessLayout home = home_of(commission);
  std::string why;
  if (earlier && earlier->result.proven && !earlier->result.edited && fs::exists(home.source()) &&
      earlier->terms == now.terms &&
      (earlier->sources != now.sources || earlier->edits != now.edits || earlier->made != now.made)) {
    if (const Strings added = new_functions(*earlier, now); !added.empty()) {
      why = "the API gained " + join(added, ", ");
    } else if (Result again = try_again(commission, earlier->result); again.proven) {
      tell(commission, again, "proven again");
      again.endured &= earlier->made == now.made;
      return again;
    } else {
      why = "it failed its trial: " + lines_of(again.rejection->detail + "\n").front();
    }
    tell(commission, earlier->result, "written anew, since " + why);
  }
  fs::remove(home.provenance());
  Result result = write_in(commission, home);
  if (!why.empty()) result.change = "written anew, since " + why;
  return result;
}

/// The user's harness stays. Where Lorimer's own would have been written anew, that one is put beside it.
Result respect(const Commission& commission, const std::optional<Provenance>& earlier,
               const Provenance& now) {
  const HarnessLayout home = home_of(commission);
  Result result = try_again(commission, earlier ? earlier->result : Result());
  tell(commission, result, result.proven ? "your version is proven" : "your version fails its trial");
  if (earlier && earlier->terms == now.terms && new_functions(*earlier, now).empty() &&
      (result.proven || earlier->sources == now.sources))
    return result;

  const Scratch scratch(home.root / "newer");
  const HarnessLayout side = {scratch.path()};
  fs::copy(home.triplet(), side.triplet());
  if (write_in(commission, side).proven)
    project::Custody(project::Layout::around(home.triplet()))
        .put_beside(home.source(), read_file(side.source()));
  return result;
}

/// No stage can write a whole harness anew, so it stands or falls as it is.
Result keep(const Commission& commission, bool edited) {
  const HarnessLayout home = home_of(commission);
  const graph::Triplet triplet = graph::load_triplet(home.triplet());
  Result result = {.id = triplet.id, .isf = triplet.isf, .author = Author::kModel, .endured = true};
  if (!edited) result.rejection = whole::standing_objection(home);
  if (!result.rejection) result = try_again(commission, result, whole::long_trial_seconds(commission.effort));
  tell(commission, result, result.proven ? "proven again" : "it fails its trial now");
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
  const project::Custody custody(project::Layout::around(home.triplet()));
  fs::remove(home.result());
  Provenance now = provenance_of(commission);
  const bool edited = harness::is_edited(custody, home);
  if (!edited) custody.remove(project::newer_version_of(home.source()));
  now.result = whole::is_whole(home) ? keep(commission, edited)
                                     : (edited ? respect : renew)(commission, stored_provenance(home), now);
  save(home.result(), now.result);
  save(home.provenance(), now);
  return now.result;
}

}  // namespace lorimer::author

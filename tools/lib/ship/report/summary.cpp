#include "ship/report/summary.h"

#include "base/json.h"
#include "ship/pipeline/settings.h"
#include "ship/report/changes.h"
#include "ship/report/work.h"
#include "target/prepare/uncompiled.h"
#include "target/project/origin.h"
#include "target/project/recipe.h"
#include "write/model/account.h"

namespace lorimer::report {
namespace {

EmittedHarness emitted(const TripletWork& one) {
  Strings calls;
  for (const harness::Call& call : one.description.calls) add_once(calls, call.function);
  return {.name = one.description.target_name(),
          .id = one.triplet.id,
          .isf = one.triplet.isf,
          .author = one.description.author,
          .calls = calls,
          .branches = one.branches,
          .own_branches = one.chosen.own_branches,
          .functions = one.functions,
          .seeds = one.chosen.seeds,
          .edited = one.result.edited};
}

std::vector<SetAside> set_aside(const Work& work, Fate fate) {
  std::vector<SetAside> list;
  for (const TripletWork& one : work.triplets) {
    if (one.fate != fate) continue;
    const auto& rejection = one.result.rejection;
    list.push_back({one.triplet.id, one.triplet.isf, rejection ? name_of(rejection->reason) : "", one.why});
  }
  return list;
}

ModelWork model_work(const Work& work, const pipeline::Settings& settings) {
  ModelWork done = {settings.model.model, settings.strategy()};
  for (const TripletWork& one : work.triplets) {
    for (const harness::Attempt& attempt : one.result.attempts) {
      if (attempt.author != harness::Author::kModel) continue;
      StageTally& tally = done.stages[fmt::format("stage{}", attempt.stage)];
      ++tally.attempts;
      tally.passed += attempt.failure ? 0 : 1;
      done.rollbacks += attempt.back_to != 0 && attempt.back_to < attempt.stage ? 1 : 0;
      int& furthest = done.furthest[one.triplet.id];
      furthest = std::max(furthest, attempt.failure ? 0 : attempt.stage);
    }
  }
  return done;
}

Share share(const coverage::Items& items) {
  return {static_cast<int>(items.reached.size()), items.total};
}

}  // namespace

Summary summarise(const Work& work) {
  const project::Origin origin = project::load_origin(work.layout);
  const pipeline::Settings settings = pipeline::load_settings(work.layout);
  const model::Account account(work.layout.root() / "model");
  const model::Usage usage = account.total();
  const Judgement judgement = judge_outcome(work);
  Summary summary = {
      .project = origin.project,
      .version = origin.version,
      .lorimer = LORIMER_VERSION,
      .seed = settings.harnesses.seed,
      .function = settings.triplets.function,
      .outcome = judgement.outcome,
      .entries = judgement.entries,
      .functions = static_cast<int>(work.labels.functions.size()),
      .triplets = static_cast<int>(work.triplets.size()),
      .omitted = set_aside(work, Fate::kOmitted),
      .rejected = set_aside(work, Fate::kRejected),
      .failed = set_aside(work, Fate::kFailed),
      .left = set_aside(work, Fate::kLeft),
      .deferred = set_aside(work, Fate::kDeferred),
      .coverage = {share(work.coverage.branches), share(work.coverage.functions), share(work.coverage.lines)},
      .unreached = largest_unreached(work),
      .time = load_costs(work.layout),
      .tokens = {usage.prompt_tokens, usage.completion_tokens, usage.cost, account.usage()},
      .model = settings.uses_model() ? std::optional(model_work(work, settings)) : std::nullopt,
      .notes = origin.notes};
  for (const TripletWork& one : work.triplets) {
    if (one.fate == Fate::kEmitted) summary.harnesses.push_back(emitted(one));
  }
  for (const auto& label : work.labels.functions) {
    if (!label.rejected.empty()) summary.rejected_functions.push_back({label.name, label.rejected});
  }
  for (const traces::Client& client : work.traces.clients) {
    if (!client.problem.empty()) summary.unused_clients.push_back({client.source, client.problem});
  }
  for (const triage::Finding& finding : work.findings) {
    ++(finding.status == triage::Status::kOpen ? summary.findings[name_of(finding.verdict)]
                                               : summary.closed_findings[name_of(finding.status)]);
  }
  append(summary.notes, notes_on_changes(work));
  if (const Strings skipped = prepare::skipped_in(project::load_recipe(work.layout.recipe()).build);
      !skipped.empty())
    summary.notes.push_back("the build leaves out what clang does not compile, so this goes unfuzzed: " +
                            join(skipped, " "));
  return summary;
}

Summary load_summary(const project::Layout& layout) {
  return load<Summary>(layout.summary());
}

void save_summary(const project::Layout& layout, const Summary& summary) {
  save(layout.summary(), summary);
}

}  // namespace lorimer::report

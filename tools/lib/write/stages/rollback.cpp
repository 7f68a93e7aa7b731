#include "write/stages/rollback.h"

#include "base/json.h"
#include "base/process.h"
#include "prove/trial/trial.h"
#include "target/project/custody.h"

namespace lorimer::stages {
namespace {

constexpr double kStageDeadline = 4 * 3600;

Draft run_stage_tool(int stage, bool first, const Course& course, const Steering& steering,
                     harness::Result& result) {
  const project::HarnessLayout& folder = course.folder;
  save(folder.steering(), steering);
  for (int later = stage; later <= kLastStage; ++later) fs::remove(folder.stage(later));
  Command command = {.arguments = {tool_path(fmt::format("stage{}", stage)),
                                   first ? folder.triplet() : folder.stage(stage - 1), "-o",
                                   folder.stage(stage), "--steering", folder.steering()},
                     .inherit_environment = true,
                     .deadline = kStageDeadline};
  append(command.arguments, course.options);
  const Outcome outcome = run(command);
  result.cpu_seconds += outcome.cpu_seconds;
  if (!fs::exists(folder.stage(stage))) throw Error("stage{} failed: {}", stage, last_lines(outcome.err, 10));
  return load_draft(folder.stage(stage));
}

}  // namespace

void remove_products(const project::HarnessLayout& folder) {
  const auto layout = project::Layout::around(folder.triplet());
  trial::remove_products(layout, folder);
  for (const Path& file : {folder.source(), folder.description()}) project::Custody(layout).remove(file);
}

void take_over(const project::HarnessLayout& home, const project::HarnessLayout& winner, bool with_stages) {
  std::vector<Path> files = trial::figures_in(winner);
  if (with_stages)
    append(files, {winner.steering(), winner.stage(1), winner.stage(2), winner.stage(3), winner.stage(4)});
  for (const Path& file : files) {
    if (fs::exists(file)) write_file(home.root / file.filename(), read_file(file));
  }
  const project::Custody custody(project::Layout::around(home.triplet()));
  for (const Path& file : {winner.source(), winner.description(), winner.dictionary()})
    custody.write(home.root / file.filename(), read_file(file));
  custody.install(winner.seeds(), home.seeds());
  custody.install(winner.crashes(), home.crashes());
}

harness::Result roll(const Course& course, Policy& policy) {
  const graph::Triplet triplet = graph::load_triplet(course.folder.triplet());
  harness::Result result = {.id = triplet.id, .isf = triplet.isf, .author = policy.author()};
  Steering steering = {.taken = course.given, .endurance = course.endurance};
  for (const harness::Failure& lesson : course.lessons) policy.learn(lesson, triplet, steering);

  Policy::Retreat next = {.stage = std::max(policy.first_stage(), course.resume_at)};
  int furthest = 0;
  while (next.stage != 0 && next.stage <= kLastStage) {
    if (next.stage > furthest) {
      say("{}stage {}: {}{}", course.progress.empty() ? "" : "[" + course.progress + "] ", next.stage,
          triplet.isf, policy.author() == harness::Author::kModel ? " (model)" : "");
      furthest = next.stage;
    }
    const Draft draft =
        run_stage_tool(next.stage, next.stage == policy.first_stage(), course, steering, result);
    harness::Attempt attempt = {next.stage, policy.author(), next.alternative, draft.failure};
    next = {.stage = next.stage + 1};
    if (draft.failure) {
      steering.last_failure = draft.failure;
      const int left = course.budget - ++steering.attempt;
      next = left > 0 ? policy.retreat(draft, steering, left == 1) : Policy::Retreat();
      attempt.back_to = next.stage;
    }
    append_line(course.journal, json_text(attempt, -1));
    result.attempts.push_back(attempt);
    result.left_out = draft.left_out;
    result.rejection = draft.failure;
  }
  result.proven = !result.rejection;
  return result;
}

}  // namespace lorimer::stages

#include "write/stages/stage.h"

#include "base/json.h"
#include "base/process.h"
#include "learn/program/scaffolding.h"
#include "prove/trial/target.h"
#include "prove/trial/trial.h"
#include "write/stages/checks.h"
#include "write/stages/describe.h"

namespace lorimer::stages {
namespace {

std::string formatted(const std::string& source) {
  return run_checked({.arguments = {"clang-format", "--assume-filename=harness.c",
                                    "--style={BasedOnStyle: Google, ColumnLimit: 100, SortIncludes: false, "
                                    "DerivePointerAlignment: false, PointerAlignment: Right}"},
                      .input = source})
      .out;
}

/// Releases on paths that the trial never took are no dead weight, and no author can drop them.
void excuse_needed_calls(const Draft& draft, std::optional<harness::Failure>& failure) {
  if (!failure || failure->reason != harness::Reason::kDeadCall) return;
  std::erase_if(failure->suspects, [&](const std::string& function) {
    const Document* document = draft.document(function);
    if (document == nullptr || document->label.releases) return true;
    std::optional<plan::Plan> plan = draft.plan;
    return plan && !plan::prune(*plan, function);
  });
  failure->lines.clear();
  if (failure->suspects.empty()) failure.reset();
}

void finish(const Workshop& workshop, Writer& writer, Draft& draft) {
  const Body body = writer.write_harness(draft);
  const std::string& code = draft.code = plan::text_of(body.lines);
  check_calls(workshop, draft, code);
  const int trailer = draft.plan ? program::trailer_for(code) : 0;
  const std::string source =
      formatted(program::scaffold({body.comment, workshop.project.headers, trailer}, code));
  write_file(workshop.folder.source(), source);
  harness::Description description = describe(workshop, draft, source, body.lines, trailer);
  save(workshop.folder.description(), description);

  const Steering& steering = workshop.steering;
  // Each long trial takes other inputs, so that together they are a longer one.
  const trial::Verdict verdict = trial::try_harness(
      workshop.layout, workshop.folder, workshop.seed + (steering.endurance > 0 ? steering.attempt : 0),
      static_cast<double>(steering.endurance) / (steering.attempt + 1));
  write_file(workshop.folder.source(), trial::with_detours(source, verdict.detours));
  draft.failure = verdict.failure;
  excuse_needed_calls(draft, draft.failure);
  const std::vector<Path> seeds = files_below(workshop.folder.seeds());
  description.text |= are_text(seeds, trailer);
  description.max_len = longest_input(seeds);
  save(workshop.folder.description(), description);
}

}  // namespace

void run_stage(int number, const Workshop& workshop, Writer& writer, Draft& draft) {
  draft.stage = number;
  draft.author = writer.author();
  try {
    if (number == 1) {
      writer.write_documents(draft);
      check_documents(workshop, draft);
    } else if (number == 2) {
      writer.write_units(draft);
      check_units(workshop, draft);
    } else if (number == 3) {
      writer.write_prototype(draft);
      draft.units.clear();
      check_prototype(workshop, draft);
    } else {
      finish(workshop, writer, draft);
    }
  } catch (const trial::Rejection& rejection) {
    draft.failure = rejection.failure;
  }
}

}  // namespace lorimer::stages

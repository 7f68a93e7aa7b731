#include "write/stages/stage.h"

#include "base/hex.h"
#include "learn/program/scaffolding.h"
#include "prove/harness/edits.h"
#include "prove/trial/target.h"
#include "prove/trial/trial.h"
#include "write/stages/checks.h"
#include "write/stages/describe.h"

namespace lorimer::stages {
namespace {

/// Each call of a program has run in the executor, so one that the trial missed is only rare. Releases on
/// paths that the trial never took are no dead weight either.
void excuse_needed_calls(const Draft& draft, std::optional<harness::Failure>& failure) {
  if (!failure || failure->reason != harness::Reason::kDeadCall) return;
  std::erase_if(failure->suspects, [&](const std::string& function) {
    const Document* document = draft.document(function);
    return draft.author == harness::Author::kRules || document == nullptr || document->label.releases;
  });
  failure->lines.clear();
  if (failure->suspects.empty()) failure.reset();
}

void write_inputs(const Path& folder, const Strings& inputs, size_t surplus = 0) {
  fs::remove_all(folder);
  for (const std::string& input : from_hex(inputs))
    write_file(folder / fingerprint(input), input.substr(0, input.size() - surplus));
}

void finish(const Workshop& workshop, Writer& writer, Draft& draft) {
  const Body body = writer.write_harness(draft);
  const std::string& code = draft.code = program::text_of(body.lines);
  if (!draft.program) check_calls(workshop, draft, code);
  const int trailer = body.trailer;
  write_inputs(trial::bred_in(workshop.folder), draft.bred);
  write_inputs(trial::suspects_in(workshop.folder), draft.suspects, program::kLongestTrailer - trailer);
  const std::string source = program::formatted(program::scaffold(
      {body.comment, workshop.api.project.headers, trailer, workshop.api.project.is_cxx()}, code));
  const project::Custody custody(workshop.layout);
  custody.replace(workshop.folder.source(workshop.api.project.is_cxx()), source);
  harness::Description description = describe(workshop, draft, source, body.lines, trailer);
  custody.replace(workshop.folder.description(), harness::text_of(description));

  const Steering& steering = workshop.steering;
  // Each long trial takes other inputs, so that together they are a longer one.
  const trial::Verdict verdict = trial::try_harness(
      workshop.layout, workshop.folder, workshop.seed + (steering.endurance > 0 ? steering.attempt : 0),
      static_cast<double>(steering.endurance) / (steering.attempt + 1));
  custody.replace(workshop.folder.source(), trial::with_detours(source, verdict.detours));
  draft.failure = verdict.failure;
  excuse_needed_calls(draft, draft.failure);
  fit_to_seeds(description, files_below(workshop.folder.seeds()));
  custody.replace(workshop.folder.description(), harness::text_of(description));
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

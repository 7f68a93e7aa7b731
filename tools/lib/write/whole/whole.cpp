#include "write/whole/whole.h"

#include "base/hex.h"
#include "base/json.h"
#include "base/regex.h"
#include "learn/graph/triplets.h"
#include "learn/program/scaffolding.h"
#include "prove/harness/edits.h"
#include "prove/harness/listing.h"
#include "prove/harness/result.h"
#include "prove/trial/guards.h"
#include "prove/trial/sightings.h"
#include "write/stages/describe.h"
#include "write/stages/rollback.h"
#include "write/stages/safety.h"
#include "write/stages/stage.h"

namespace lorimer::whole {
namespace {

using harness::Reason;

constexpr double kLongTrialSeconds = 10;

Path submitted_in(const project::HarnessLayout& home) {
  return home.root / "submitted.c";
}

Path refusal_in(const project::HarnessLayout& home) {
  return home.root / "refusal.json";
}

const std::regex& trailer_line() {
  static const std::regex line = regex_of(R"(#\s*define\s+FUZZ_TRAILER\s+(\d{1,6})[^\n]*\n)");
  return line;
}

int trailer_of(const std::string& code) {
  std::smatch match;
  if (!std::regex_search(code, match, trailer_line())) return program::trailer_for(code);
  if (std::stoi(match[1]) > program::kLongestTrailer)
    throw trial::Rejection(
        {Reason::kInvalidPlan, fmt::format("FUZZ_TRAILER is over {}", program::kLongestTrailer)});
  return std::stoi(match[1]);
}

std::string source_for(const project::Project& project, const Submission& submission, int trailer) {
  const std::string& code = submission.code;
  const Strings defined = stages::defined_names(code);
  const program::Frame frame = {{fmt::format("Written by {} and proven by Lorimer.", submission.written_by)},
                                project.headers,
                                trailer,
                                project.is_cxx()};
  if (contains(defined, "LLVMFuzzerTestOneInput") && has_text(code, "#include")) {
    const std::string whole =
        harness::with_helpers(code, program::prelude(facts::identifiers_in(code), project.is_cxx()));
    return has_text(code, lines_of(program::opening(frame)).at(0)) ? whole
                                                                   : program::opening(frame) + "\n" + whole;
  }
  if (!contains(defined, "fuzz_run") && !contains(defined, "LLVMFuzzerTestOneInput"))
    throw trial::Rejection({Reason::kEntryNotRun, "it defines neither fuzz_run nor LLVMFuzzerTestOneInput"});
  return program::scaffold(frame, std::regex_replace(harness::with_helpers(code, "\n"), trailer_line(), ""));
}

graph::Triplet triplet_of(const harness::Description& description) {
  graph::Triplet triplet = {.id = description.id, .isf = description.isf};
  for (const harness::Call& call : description.calls) {
    if (call.function != triplet.isf) add_once(triplet.prf, call.function);
  }
  return triplet;
}

}  // namespace

Attempt::Attempt(const project::Layout& layout, const contracts::Api& api, const Submission& submission,
                 Terms terms)
    : layout_(layout),
      scratch_(layout.scratch("whole")),
      side_{scratch_.path()},
      submitted_(submission.code) {
  try {
    prove(api, submission, terms);
  } catch (const trial::Rejection& rejection) {
    verdict_.failure = rejection.failure;
  }
}

void Attempt::prove(const contracts::Api& api, const Submission& submission, Terms terms) {
  stages::check_safety(api, submission.code);
  const int trailer = trailer_of(submission.code);
  source_ = program::formatted(source_for(api.project, submission, trailer));
  description_ = {.id = submission.id,
                  .author = harness::Author::kModel,
                  .calls = stages::calls_in(api.facts, source_),
                  .trailer = trailer,
                  .cxx = api.project.is_cxx()};
  if (description_.calls.empty())
    throw trial::Rejection({Reason::kEntryNotRun, "it calls no public function of the project"});
  trial::find_guarded_calls(layout_, source_, description_);
  stages::describe_whole(layout_, api, source_, description_);

  // The trial keeps its sightings only where there is a folder for them.
  fs::create_directories(layout_.harness(description_.id).root);
  for (const std::string& document : submission.documents)
    write_file(trial::bred_in(side_) / fingerprint(document), document);
  const project::Custody custody(layout_);
  custody.replace(side_.source(description_.cxx), source_);
  custody.replace(side_.description(), harness::text_of(description_));
  verdict_ = trial::try_harness(layout_, side_, terms.seed, long_trial_seconds(terms.effort), target_);
  // A call that waits for a valid document is of use as soon as there is one.
  if (verdict_.failure && verdict_.failure->reason == Reason::kDeadCall) verdict_.failure.reset();
  if (!proven()) return;
  custody.replace(side_.source(), trial::with_detours(source_, verdict_.detours));
  stages::fit_to_seeds(description_, files_below(side_.seeds()));
  custody.replace(side_.description(), harness::text_of(description_));
}

std::string Attempt::objection() const {
  static const std::regex place = regex_of(R"((?:harness\.cc?:|line )(\d{1,6}))");
  const harness::Failure& failure = verdict_.failure.value();
  std::string text = fmt::format("{}: {}", name_of(failure.reason), failure.detail);
  const Strings lines = lines_of(source_);
  Strings quoted;
  for (std::sregex_iterator match(failure.detail.begin(), failure.detail.end(), place), end; match != end;
       ++match) {
    if (const size_t number = std::stoul(match->str(1)); number - 1 < lines.size())
      add_once(quoted, fmt::format("\nLine {} is: {}", number, trim(lines[number - 1])));
  }
  return text + join(quoted, "");
}

Path Attempt::keep_crash() const {
  if (!verdict_.failure || verdict_.failure->reason != Reason::kCrash) return {};
  Path folder = Path("refused") / fingerprint(source_);
  write_file(layout_.root() / folder / side_.source().filename(), source_);
  const std::string input = from_hex({verdict_.failure->document + verdict_.failure->choices})[0];
  write_file(layout_.root() / folder / "input", input);
  write_file(side_.crashes() / fingerprint(input), input);
  return folder;
}

void Attempt::store() const {
  if (!fs::exists(side_.source())) return;
  const project::HarnessLayout home = layout_.harness(description_.id);
  const bool holds_proven = fs::exists(home.result()) && load<harness::Result>(home.result()).proven;
  if (!proven() && (holds_proven || trial::sightings_of(home).empty())) {
    if (fs::is_empty(home.root)) fs::remove(home.root);
    return;
  }
  const project::Custody custody(layout_);
  fs::remove(home.result());
  save(home.triplet(), triplet_of(description_));
  // Make clears the sightings that are older than the triplet.
  write_file(home.root / "sightings/since", "");
  for (const Path& file : {home.source(description_.cxx), home.description()})
    custody.replace(file, read_file(side_.root / file.filename()));
  // An edit of the emitted copy would take the new harness's place.
  if (const Path emitted = layout_.oss_fuzz() / (description_.target_name() + description_.extension());
      custody.is_users(emitted)) {
    custody.set_aside(emitted);
    fs::remove(emitted);
  }
  fs::remove(refusal_in(home));
  if (!proven()) save(refusal_in(home), *verdict_.failure);
  write_file(submitted_in(home), submitted_);
  if (proven()) stages::take_over(home, side_, false);
  save(home.result(), harness::Result{.id = description_.id,
                                      .isf = description_.isf,
                                      .proven = proven(),
                                      .author = harness::Author::kModel,
                                      .rejection = verdict_.failure,
                                      .branches = {{"model", verdict_.branches}},
                                      .endured = true});
}

bool is_whole(const project::HarnessLayout& home) {
  return fs::exists(submitted_in(home));
}

bool tests_success(const harness::Description& description) {
  return std::ranges::any_of(description.calls, &harness::Call::after_success);
}

std::optional<harness::Failure> standing_objection(const project::HarnessLayout& home) {
  // The documents that exposed it are gone, so another trial might pass it.
  if (fs::exists(refusal_in(home))) return load<harness::Failure>(refusal_in(home));
  try {
    stages::check_safety(contracts::Api(project::Layout::around(home.triplet())),
                         read_file(submitted_in(home)));
  } catch (const trial::Rejection& rejection) {
    return rejection.failure;
  }
  return std::nullopt;
}

Strings stored_ids(const project::Layout& layout) {
  Strings ids;
  std::error_code none_yet;
  for (const Path& root : fs::directory_iterator(layout.harnesses(), none_yet)) {
    if (fs::is_directory(root) && is_whole({root})) ids.push_back(root.filename());
  }
  std::ranges::sort(ids);
  return ids;
}

double long_trial_seconds(long effort) {
  return kLongTrialSeconds * static_cast<double>(std::max(effort, 1L));
}

}  // namespace lorimer::whole

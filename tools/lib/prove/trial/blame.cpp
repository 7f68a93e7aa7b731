#include "prove/trial/blame.h"

#include "base/hex.h"
#include "learn/program/check.h"
#include "prove/trial/contracts.h"
#include "prove/trial/inputs.h"
#include "prove/trial/shrink.h"
#include "prove/trial/vouching.h"

namespace lorimer::trial {
namespace {

constexpr size_t kReferencesTried = 6;
constexpr size_t kCallsNearALeak = 6;
/// A longer document may be slow with nobody at fault.
constexpr size_t kQuickDocument = 2048;
constexpr size_t kLongestDocumentTold = 32'000;
constexpr std::string_view kEmptyFails = "the empty document fails";

Scene scene_of(Probe& probe, const Fault& fault) {
  probe.symbols().learn({&fault});
  return {probe.target(), fault, probe.symbols()};
}

void add_suspect(harness::Failure& failure, const std::string& function, int line) {
  for (size_t i = 0; i < failure.lines.size(); ++i) {
    if (failure.lines[i] == line && failure.suspects[i] == function) return;
  }
  if (function.empty()) return;
  failure.suspects.push_back(function);
  failure.lines.push_back(line);
}

/// `first` are calls that experiments put ahead of those in the stacks.
harness::Failure failure_at(const Scene& scene, const std::vector<const Site*>& first) {
  harness::Failure failure = {.reason = scene.fault.reason(),
                              .detail = scene.fault.headline,
                              .released_early = scene.fault.kind.ends_with("-free"),
                              .starts_process = scene.fault.headline.starts_with("started")};
  const int faulting = scene.faulting_line();
  const auto innermost =
      std::ranges::find_if(scene.frames, [](const Frame& one) { return one.owner != Frame::kRuntime; });
  if (innermost != scene.frames.end() && innermost->owner == Frame::kHarness && innermost->line != faulting)
    failure.detail += fmt::format(" at line {} of the harness", innermost->line);
  for (const Frame& frame : scene.frames) {
    if (frame.owner != Frame::kProject) continue;
    failure.detail += fmt::format(" in {} ({}:{})", frame.function, frame.file, frame.line);
    break;
  }
  if (faulting != 0) failure.detail += fmt::format(", from line {} of the harness", faulting);

  for (const Site* site : first) add_suspect(failure, site->function, site->line);
  for (const int line : {faulting, scene.harness_line(scene.release), scene.harness_line(scene.origin)})
    add_suspect(failure, scene.function_at(line), line);
  if (std::ranges::count(scene.frames, program::kCheck, &Frame::function) > 0)
    add_suspect(failure, program::kCheck, 0);
  // A position means something only in the first suspect.
  if (!failure.lines.empty() && failure.lines[0] == faulting) failure.argument = scene.argument_at_fault();
  const InputFormat format(scene.target.description());
  // The rules only learn from it. Of a model's refused harness it is the one record, which triage replays.
  const bool is_record = scene.target.description().author == harness::Author::kModel;
  failure.document = to_hex({format.document(scene.fault.input)
                                 .substr(0, is_record ? std::string::npos : kLongestDocumentTold)})[0];
  failure.choices = to_hex({format.trailer(scene.fault.input)})[0];
  return failure;
}

/// What the trailer's choices add to the run that fails.
struct Choices {
  bool needed = false;
  /// The sites that only they lead to, the latest first.
  std::vector<const Site*> extra;
  /// Their functions run with the default trailer too, at other sites.
  Strings routine;
  /// The functions of those that run more than once.
  Strings repeated;
  /// The default trailer fails in another way, so nothing is known of the sites.
  bool unknown = false;
};

Choices choices_behind(Probe& probe, const Scene& scene) {
  const InputFormat format(scene.target.description());
  Choices choices = {.needed = format.has_choices(scene.fault.input)};
  if (!choices.needed) return choices;
  const Batch plain = probe.replay({format.input(format.document(scene.fault.input))});
  choices.unknown = plain.runs.empty();
  if (choices.unknown) return choices;
  for (auto call = scene.fault.calls.rbegin(); call != scene.fault.calls.rend(); ++call) {
    const Site& site = scene.site(*call);
    if (!site.project || contains(plain.runs[0].sites, call->site)) continue;
    if (contains(choices.extra, &site)) add_once(choices.repeated, site.function);
    add_once(choices.extra, &site);
    if (probe.called(plain.runs[0], site.function)) add_once(choices.routine, site.function);
  }
  return choices;
}

/// The calls on the line where leaked memory came from. What the way in made, any later call may have lost.
std::vector<const Site*> calls_near_leak(const Scene& scene, int line) {
  const bool by_way_in = scene.function_at(line) == scene.target.description().isf;
  std::vector<const Site*> calls;
  for (const ProbeCall& call : scene.fault.calls) {
    const Site& site = scene.site(call);
    if (site.project && calls.size() < kCallsNearALeak &&
        (site.line == line || (by_way_in && !calls.empty())))
      add_once(calls, &site);
  }
  return calls;
}

/// If a callback of the harness failed, the calls that were given it.
std::vector<const Site*> installers_of_callback(const Scene& scene) {
  const auto caller = std::ranges::find(scene.frames, Frame::kProject, &Frame::owner);
  if (caller == scene.frames.begin() || caller == scene.frames.end() || caller[-1].owner != Frame::kHarness)
    return {};
  const Strings lines = lines_of(read_file(scene.target.source()));
  std::vector<const Site*> installers;
  for (const ProbeCall& call : scene.fault.calls) {
    const Site& site = scene.site(call);
    if (!site.project) continue;
    const std::string rest = join({lines.begin() + site.line - 1, lines.end()}, " ");
    if (contains(split(rest.substr(0, rest.find_first_of(";{")), " ,()"), caller[-1].function))
      add_once(installers, &site);
  }
  return installers;
}

/// When a routine call fails only after optional ones, those are likelier to be wrong than it is.
std::vector<const Site*> likeliest_calls(const Scene& scene, const Choices& choices) {
  std::vector<const Site*> calls = installers_of_callback(scene);
  if (!calls.empty()) return calls;
  if (const ProbeCall* source = scene.source_of_leak()) {
    calls.push_back(&scene.site(*source));
    append(calls, choices.extra.empty() ? calls_near_leak(scene, calls[0]->line) : choices.extra);
    return calls;
  }
  if (scene.fault.kind == "leak" && choices.extra.empty())
    return calls_near_leak(scene, scene.faulting_line());
  // Whatever uses the memory next, the fault began with the optional call that released it.
  const auto releaser = std::ranges::find(choices.extra, scene.harness_line(scene.release), &Site::line);
  if (releaser != choices.extra.end()) return {*releaser};

  for (const Site* site : choices.extra) {
    const bool makes_fault = site->function == scene.faulting_function();
    if (makes_fault && !contains(choices.routine, site->function))
      return scene.fault.kind == "leak" ? calls_near_leak(scene, site->line) : std::vector<const Site*>();
    if (!contains(choices.routine, site->function)) calls.push_back(site);
  }
  return calls;
}

struct Tally {
  int failed = 0;
  bool first_failed = false;
  /// Runs that ended well and were accepted.
  int passed = 0;
  std::vector<Run> survivors;
};

/// Tries the fault's trailer on other documents, until `enough` have failed as it did, or the empty one has.
Tally try_documents(Probe& probe, const Fault& fault, const Strings& documents, int enough = 2) {
  const InputFormat format(probe.target().description());
  Strings inputs;
  for (const std::string& document : documents)
    inputs.push_back(format.input(document, format.trailer(fault.input)));
  Tally tally;
  while (!inputs.empty() && tally.failed < enough && !tally.first_failed) {
    const Batch batch = probe.replay(inputs);
    for (const Run& run : batch.runs) tally.passed += probe.accepted(run) ? 1 : 0;
    append(tally.survivors, batch.runs);
    if (!batch.fault) break;
    if (batch.fault->signature() == fault.signature()) {
      tally.failed++;
      tally.first_failed = batch.fault->input.size() == format.trailer_size();
    }
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
  }
  return tally;
}

/// A read past the document is judged by its length, so the verdict must not hang on which was met first.
Fault on_short_document(Probe& probe, const Fault& fault) {
  const InputFormat format(probe.target().description());
  if (!fault.block || format.document(fault.input).size() <= kShortDocument ||
      !scene_of(probe, fault).in_harness_memory())
    return fault;
  for (const std::string& document : junk()) {
    if (document.size() > kShortDocument) continue;
    const Batch batch = probe.replay({format.input(document, format.trailer(fault.input))});
    if (batch.fault && batch.fault->signature() == fault.signature()) return *batch.fault;
  }
  return fault;
}

Strings others(const References& references, const Fault& fault, const std::string& document) {
  Strings documents;
  for (const std::string& other : references.documents) {
    const bool may_be_slow = fault.is_resource() && other.size() > kQuickDocument;
    if (other != document && !may_be_slow && documents.size() < kReferencesTried) add_once(documents, other);
  }
  return documents;
}

/// Which documents show a fault, and what that says of a harness for which nobody vouches.
struct Spread {
  Reading reading;
  bool shallow = false;
  /// It shows a misuse, whoever vouches for the call.
  bool misuse = false;
};

Spread shallow(std::string_view evidence, const Choices& choices) {
  return {{Reading::kBroken, fmt::format("{}{}", evidence, choices.needed ? " with the same choices" : "")},
          true};
}

Spread experiment(Probe& probe, const Scene& scene, const References& references, const Choices& choices) {
  const Fault& fault = scene.fault;
  const InputFormat format(scene.target.description());
  const std::string document = format.document(fault.input);
  const Tally plain = document.empty() ? Tally{.first_failed = true} : try_documents(probe, fault, junk());
  if (plain.first_failed) return shallow(kEmptyFails, choices);
  if (plain.failed >= 2) return shallow("arbitrary short documents fail too", choices);
  const Tally valid = try_documents(probe, fault, others(references, fault, document));
  if (valid.failed >= 2) return shallow("the project's own samples fail too", choices);

  if (scene.active != nullptr && scene.site(*scene.active).variadic && has_text(document, "%") &&
      try_documents(probe, fault, {replace_all(document, "%", "_")}).failed == 0) {
    return {
        .reading = {Reading::kBroken, fmt::format("it needs a % in the document, which {} takes for a format",
                                                  scene.site(*scene.active).function)},
        .misuse = true};
  }
  if (references.pristine && !fault.is_resource()) {
    // A project may keep the input that shows a crash among its samples.
    const bool by_way_in = !choices.needed && scene.faulting_function() == scene.target.description().isf;
    const bool stands_out =
        valid.passed >= 2 && fault.kind != "leak" &&
        (by_way_in || contains(Strings{"heap-buffer-overflow", "global-buffer-overflow"}, fault.kind));
    return {.reading = {stands_out ? Reading::kDoubtful : Reading::kBroken,
                        "the document is a sample of the project, unchanged"},
            .shallow = valid.passed <= valid.failed};
  }
  if (fault.kind == "leak" && valid.passed == 0 && scene.abandons_argument()) {
    return {
        {Reading::kDoubtful,
         "no valid document is known to pass, and an argument that may hold the memory is never released"}};
  }
  return {
      {Reading::kKept, fmt::format("it needs particular bytes: empty and arbitrary documents{} pass{}",
                                   valid.passed == 0 ? "" : fmt::format(", and {} valid ones,", valid.passed),
                                   choices.needed ? " with the same choices" : "")}};
}

/// Whether the call that faulted returns on another document. A refused one shows that only of a very short
/// one, since any other may have led further.
bool spares_a_document(Probe& probe, const Scene& scene, const References& references) {
  const std::string document = InputFormat(scene.target.description()).document(scene.fault.input);
  const auto spares = [&](const Strings& documents, bool must_be_accepted) {
    return std::ranges::any_of(
        try_documents(probe, scene.fault, documents, kReferencesTried).survivors, [&](const Run& run) {
          return probe.called(run, scene.faulting_function()) && (!must_be_accepted || probe.accepted(run));
        });
  };
  const Strings valid = others(references, scene.fault, document);
  if (spares(valid, true)) return true;
  return document.size() <= kShortDocument && !references.pristine &&
         count_failures(probe, scene.fault, valid, 1) == 0 &&
         spares({noise(2 * kShortDocument, 1), noise(8 * kShortDocument, 2)}, false);
}

bool takes_sequence(const Scene& scene, const Choices& choices) {
  return choices.unknown || choices.extra.size() > 1 || !choices.repeated.empty() ||
         (!choices.extra.empty() && choices.extra[0]->function != scene.faulting_function());
}

bool is_projects(Probe& probe, const Scene& scene, const Reading& contracts, const References& references,
                 const Choices& choices) {
  const std::optional<Claim> claim = claim_on_project(scene, contracts);
  return claim && (claim->even_in_a_sequence || !takes_sequence(scene, choices)) &&
         (claim->even_on_every_document || spares_a_document(probe, scene, references));
}

/// Optional calls leave doubt unless nothing that they were given could be wrong.
Reading read_choices(const Scene& scene, const Choices& choices) {
  if (!choices.needed)
    return {Reading::kKept, "it happens with the fewest calls and every option at its default"};
  const std::string faulting = scene.faulting_function();
  Strings functions;
  for (const Site* site : choices.extra) add_once(functions, site->function);
  if (functions.empty()) {
    return {faulting == scene.target.description().isf ? Reading::kKept : Reading::kDoubtful,
            "it needs an option that is not the default, and no optional call"};
  }
  return {functions == Strings{faulting} ? Reading::kKept : Reading::kDoubtful,
          "of the optional calls it needs " + join(functions, ", ")};
}

/// An application's functions make no promises: between two of them its own code may check the data.
bool skips_own_callers(const Scene& scene) {
  return scene.target.project().application && !scene.fault.is_resource() &&
         scene.faulting_function() != scene.target.description().isf &&
         scene.target.description().isf != "main";
}

/// A promise that the project's own documents break was never made.
Judgement with_verdict_on_answer(Probe& probe, Judgement judgement, const References& references) {
  const std::string document = InputFormat(probe.target().description()).document(judgement.fault.input);
  const Tally valid = try_documents(probe, judgement.fault, others(references, judgement.fault, document));
  const bool is_promised = !references.pristine && valid.failed < 2;
  judgement.blame = is_promised ? Blame::kBug : Blame::kHarness;
  judgement.call.clear();
  judgement.evidence = {judgement.fault.headline.substr(kWrongAnswer.size() + 2),
                        is_promised
                            ? "the answer is right for the project's own documents, with the same calls"
                            : "the project's own documents fail too"};
  return judgement;
}

}  // namespace

int count_failures(Probe& probe, const Fault& fault, const Strings& documents, int enough) {
  return try_documents(probe, fault, documents, enough).failed;
}

harness::Failure describe(Probe& probe, const Fault& fault) {
  return failure_at(scene_of(probe, fault), {});
}

Judgement judge(Probe& probe, const Fault& fault, const References& references) {
  Judgement judgement = {.fault = on_short_document(probe, with_fewest_choices(probe, fault))};
  const Scene scene = scene_of(probe, judgement.fault);
  const Choices choices = choices_behind(probe, scene);
  judgement.call = scene.faulting_function();
  judgement.failure = failure_at(scene, likeliest_calls(scene, choices));
  judgement.failure.repeated = choices.repeated;

  if (fault.kind == kWrongAnswer) return with_verdict_on_answer(probe, judgement, references);

  std::vector<Reading> readings = {read_contracts(scene)};
  if (readings.back().contract != Reading::kBroken) {
    const Spread spread = experiment(probe, scene, references, choices);
    readings.push_back(spread.reading);
    judgement.shallow = spread.shallow;
    judgement.vouched = !spread.misuse && !skips_own_callers(scene) &&
                        is_projects(probe, scene, readings.front(), references, choices);
  }
  if (judgement.vouched) {
    judgement.blame = Blame::kBug;
    judgement.evidence = {
        "each call is given what the project's own clients give it, or nothing that could be wrong"};
    readings.push_back(read_choices(scene, choices));
    for (const Reading& one : readings) {
      if (!one.evidence.empty()) judgement.evidence.push_back(one.evidence);
    }
    return judgement;
  }
  if (readings.back().contract == Reading::kBroken) {
    judgement.blame = Blame::kHarness;
    judgement.evidence = {readings.back().evidence};
    judgement.failure.detail += ": " + readings.back().evidence;
    judgement.failure.on_any_document = readings.back().evidence.starts_with(kEmptyFails);
    if (judgement.failure.on_any_document) judgement.failure.document.clear();
    return judgement;
  }
  readings.push_back(read_choices(scene, choices));
  judgement.needs_sequence =
      !choices.extra.empty() && readings.back().contract == Reading::kDoubtful && !fault.is_resource();
  if (skips_own_callers(scene)) {
    readings.push_back(
        {Reading::kDoubtful, "the application itself may never give such data to " + judgement.call});
    judgement.needs_sequence = true;
  }
  judgement.blame = fault.is_resource() ? Blame::kResource : Blame::kBug;
  for (const Reading& one : readings) {
    if (!one.evidence.empty()) judgement.evidence.push_back(one.evidence);
    if (one.contract == Reading::kDoubtful && !fault.is_resource()) judgement.blame = Blame::kUnclear;
  }
  return judgement;
}

}  // namespace lorimer::trial

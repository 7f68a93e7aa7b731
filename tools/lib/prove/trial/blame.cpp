#include "prove/trial/blame.h"

#include "prove/trial/contracts.h"
#include "prove/trial/inputs.h"
#include "prove/trial/shrink.h"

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
  for (const Frame& frame : scene.frames) {
    if (frame.owner != Frame::kProject) continue;
    failure.detail += fmt::format(" in {} ({}:{})", frame.function, frame.file, frame.line);
    break;
  }
  if (faulting != 0) failure.detail += fmt::format(", from line {} of the harness", faulting);

  for (const Site* site : first) add_suspect(failure, site->function, site->line);
  for (const int line : {faulting, scene.harness_line(scene.release), scene.harness_line(scene.origin)})
    add_suspect(failure, scene.function_at(line), line);
  // A position means something only in the first suspect.
  if (!failure.lines.empty() && failure.lines[0] == faulting) failure.argument = scene.argument_at_fault();
  const std::string document = InputFormat(scene.target.description()).document(scene.fault.input);
  for (const char byte : document.substr(0, kLongestDocumentTold))
    failure.document += fmt::format("{:02x}", static_cast<uint8_t>(byte));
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
};

Choices choices_behind(Probe& probe, const Scene& scene) {
  const InputFormat format(scene.target.description());
  Choices choices = {.needed = format.has_choices(scene.fault.input)};
  if (!choices.needed) return choices;
  const Batch plain = probe.replay({format.input(format.document(scene.fault.input))});
  if (plain.runs.empty()) return choices;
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
  int passed = 0;
  bool first_failed = false;
};

/// Tries the fault's trailer on other documents, until two have failed as it did.
Tally try_documents(Probe& probe, const Fault& fault, const Strings& documents) {
  const InputFormat format(probe.target().description());
  Strings inputs;
  for (const std::string& document : documents)
    inputs.push_back(format.input(document, format.trailer(fault.input)));
  Tally tally;
  while (!inputs.empty() && tally.failed < 2 && !tally.first_failed) {
    const Batch batch = probe.replay(inputs);
    for (const Run& run : batch.runs) tally.passed += probe.accepted(run) ? 1 : 0;
    if (!batch.fault) break;
    if (batch.fault->signature() == fault.signature()) {
      tally.failed++;
      tally.first_failed = batch.fault->input.size() == format.trailer_size();
    }
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
  }
  return tally;
}

Strings others(const References& references, const Fault& fault, const std::string& document) {
  Strings documents;
  for (const std::string& other : references.documents) {
    const bool may_be_slow = fault.is_resource() && other.size() > kQuickDocument;
    if (other != document && !may_be_slow && documents.size() < kReferencesTried) add_once(documents, other);
  }
  return documents;
}

/// Whether the fault needs particular bytes of the document.
Reading experiment(Probe& probe, const Scene& scene, const References& references, const Choices& choices) {
  const Fault& fault = scene.fault;
  const InputFormat format(scene.target.description());
  const std::string document = format.document(fault.input);
  const std::string_view with = choices.needed ? " with the same choices" : "";
  const Tally plain = document.empty() ? Tally{.first_failed = true} : try_documents(probe, fault, junk());
  if (plain.first_failed) return {Reading::kBroken, fmt::format("{}{}", kEmptyFails, with)};
  if (plain.failed >= 2) return {Reading::kBroken, fmt::format("arbitrary short documents fail too{}", with)};
  const Tally valid = try_documents(probe, fault, others(references, fault, document));
  if (valid.failed >= 2) return {Reading::kBroken, fmt::format("the project's own samples fail too{}", with)};

  if (scene.active != nullptr && scene.site(*scene.active).variadic && has_text(document, "%") &&
      try_documents(probe, fault, {replace_all(document, "%", "_")}).failed == 0) {
    return {Reading::kBroken, fmt::format("it needs a % in the document, which {} takes for a format",
                                          scene.site(*scene.active).function)};
  }
  if (references.pristine && !fault.is_resource()) {
    // A project may keep the input that shows a crash among its samples.
    const bool by_way_in = !choices.needed && scene.faulting_function() == scene.target.description().isf;
    const bool stands_out =
        valid.passed >= 2 && fault.kind != "leak" && (by_way_in || fault.kind == "heap-buffer-overflow");
    return {stands_out ? Reading::kDoubtful : Reading::kBroken,
            "the document is a sample of the project, unchanged"};
  }
  if (fault.kind == "leak" && valid.passed == 0 && scene.abandons_argument()) {
    return {Reading::kDoubtful,
            "no valid document is known to pass, and an argument that may hold the memory is never released"};
  }
  return {Reading::kKept,
          fmt::format("it needs particular bytes: empty and arbitrary documents{} pass{}",
                      valid.passed == 0 ? "" : fmt::format(", and {} valid ones,", valid.passed), with)};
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

}  // namespace

harness::Failure describe(Probe& probe, const Fault& fault) {
  return failure_at(scene_of(probe, fault), {});
}

Judgement judge(Probe& probe, const Fault& fault, const References& references) {
  Judgement judgement = {.fault = with_fewest_choices(probe, fault)};
  const Scene scene = scene_of(probe, judgement.fault);
  const Choices choices = choices_behind(probe, scene);
  judgement.call = scene.faulting_function();
  judgement.failure = failure_at(scene, likeliest_calls(scene, choices));
  judgement.failure.repeated = choices.repeated;

  std::vector<Reading> readings = {read_contracts(scene)};
  if (readings.back().contract != Reading::kBroken)
    readings.push_back(experiment(probe, scene, references, choices));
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

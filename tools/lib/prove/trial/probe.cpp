#include "prove/trial/probe.h"

#include <sys/personality.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/sandbox.h"

namespace lorimer::trial {
namespace {

// OSS-Fuzz's options, but for three. A small quarantine reuses pages. Between inputs no stack holds a
// pointer that is still wanted, so none may hide a leak. Symbols are looked up only when needed.
constexpr std::string_view kAsanOptions =
    "allocator_may_return_null=1:handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=1:"
    "quarantine_size_mb=4:symbolize=0:malloc_context_size=48:print_legend=0:detect_odr_violation=0:"
    "allocator_release_to_os_interval_ms=-1";
constexpr std::string_view kLsanOptions = "report_objects=1:use_stacks=0:use_registers=0";

/// An input times out after a second's work. What is not counted, as a loop without comparisons, ends here.
constexpr int kCpuSecondLimit = 3;

template <class T>
void put(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
std::vector<T> take(std::istream& stream, size_t count) {
  std::vector<T> values(count);
  stream.read(reinterpret_cast<char*>(values.data()), count * sizeof(T));
  return values;
}

std::vector<Run> read_runs(const Path& file, const Strings& inputs) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<Run> runs;
  for (const std::string& input : inputs) {
    const ProbeRun header = take<ProbeRun>(stream, 1)[0];
    if (!stream) break;
    if ((uint64_t{header.features} + header.sites) * sizeof(uint32_t) > fs::file_size(file))
      throw Rejection({harness::Reason::kSideEffect, "it wrote to a descriptor that is not its own"});
    runs.push_back({.input = input,
                    .features = take<uint32_t>(stream, header.features),
                    .sites = take<uint32_t>(stream, header.sites),
                    .work = header.work,
                    .compared = header.compared,
                    .printed = header.printed != 0,
                    .complained = header.complained != 0});
  }
  return runs;
}

/// The latest calls on the last input, from a state file that has been read as far as the log.
std::vector<ProbeCall> take_calls(std::istream& stream, const ProbeState& state, const Target& target) {
  const std::vector<ProbeCall> ring = take<ProbeCall>(stream, kProbeLogLength);
  std::vector<ProbeCall> calls;
  for (uint32_t i = state.calls - std::min<uint32_t>(state.calls, kProbeLogLength); i < state.calls; ++i) {
    const ProbeCall& call = ring[i % kProbeLogLength];
    if (call.site < target.sites().size()) calls.push_back(call);
  }
  return calls;
}

/// So many that no machine's speed decides.
constexpr uint64_t kCpuSecondsForASecond = 8;

ProbeJob job_for(Work budget, const Tolerance& tolerance, const harness::Description& description) {
  ProbeJob job = {.budget = budget,
                  .cpu_second_budget = kCpuSecondsForASecond * (budget / kSecond + 1),
                  .work_limit = kSecond,
                  .cpu_second_limit = kCpuSecondLimit,
                  .shortest_document = static_cast<uint32_t>(tolerance.shortest_document),
                  .trailer = static_cast<uint32_t>(description.trailer),
                  .ignores_holdings = tolerance.all_leaks ? 1U : 0U};
  for (const Stack& stack : tolerance.leaks) {
    if (job.tolerated_count == kProbePlaces) break;
    std::copy_n(stack.begin(), std::min<size_t>(stack.size(), kProbePlaceDepth),
                job.tolerated[job.tolerated_count++].frames);
  }
  return job;
}

/// A probe that printed no report was ended by the kernel, or by _exit.
void name_silent_end(const Outcome& outcome, Fault& fault) {
  constexpr int kSignalled = 128;
  if (outcome.timed_out) {
    fault = {.kind = "timeout", .headline = "waited without end"};
  } else if (outcome.status == kSignalled + SIGSYS) {
    fault = {.kind = "side-effect", .headline = "started a process"};
  } else if (outcome.status > kSignalled) {
    fault = {.kind = "killed", .headline = fmt::format("killed by signal {}", outcome.status - kSignalled)};
  } else {
    fault = {.kind = "exit", .headline = fmt::format("ended the process with status {}", outcome.status)};
  }
}

}  // namespace

std::vector<uint32_t> Run::edges() const {
  std::vector<uint32_t> all = features;
  for (uint32_t& feature : all) feature /= kProbeCountClasses;
  return all;
}

Probe::Probe(const Target& target)
    : target_(target),
      folder_(target.folder()),
      symbols_(target.probe(), target.layout().tree(project::Variant::kAddress)) {
  // Children inherit this. Addresses reach hash tables and libFuzzer's mutations, so they must repeat.
  personality(ADDR_NO_RANDOMIZE);
}

Probe Probe::beside() const {
  Probe other = *this;
  fs::create_directory(other.folder_ /= "beside");
  return other;
}

Batch Probe::replay(const Strings& inputs, Work budget) {
  return inputs.empty() ? Batch() : launch({}, inputs, budget);
}

std::optional<std::vector<ProbeCall>> Probe::calls_on(const std::string& input) {
  if (replay({input}).fault) return std::nullopt;
  std::ifstream stream(folder_ / PROBE_STATE_FILE, std::ios::binary);
  const ProbeState state = take<ProbeState>(stream, 1)[0];
  if (state.calls > kProbeLogLength) return std::nullopt;
  return take_calls(stream, state, target_);
}

Batch Probe::fuzz(const Strings& arguments, Work budget) {
  // The probe does all the watching itself.
  Strings all = split(
      "-verbosity=0 -reload=0 -timeout=0 -rss_limit_mb=0 -detect_leaks=0 -handle_segv=0 -handle_bus=0 "
      "-handle_abrt=0 -handle_ill=0 -handle_fpe=0 -print_funcs=0 -purge_allocator_interval=-1");
  append(all, arguments);
  return launch(all, {}, budget);
}

Batch Probe::launch(const Strings& arguments, const Strings& inputs, Work budget) {
  std::string job;
  put(job, job_for(budget, tolerance_, target_.description()));
  for (const std::string& input : inputs) {
    put(job, static_cast<uint32_t>(input.size()));
    job += input;
  }
  for (const char* file : {PROBE_JOB_FILE, PROBE_STATE_FILE, PROBE_RUNS_FILE, PROBE_REPORT_FILE}) {
    fs::remove(folder_ / file);
  }
  write_file(folder_ / PROBE_JOB_FILE, job);

  const std::string options =
      fmt::format("{}:detect_stack_use_after_return={:d}", kAsanOptions, watch_returned_frames_);
  Command command = {.arguments = {target_.probe()},
                     .environment = {{"ASAN_OPTIONS", options}, {"LSAN_OPTIONS", std::string(kLsanOptions)}}};
  append(command.arguments, arguments);
  const Outcome outcome = run(sandboxed(command, {folder_}));

  std::ifstream stream(folder_ / PROBE_STATE_FILE, std::ios::binary);
  const ProbeState state = take<ProbeState>(stream, 1)[0];
  if (!stream) throw Error("a harness under trial did not start:\n{}", last_lines(outcome.err, 10));
  if (static bool told = false; state.watched == 0 && !std::exchange(told, true)) {
    say("System calls cannot be watched here (no seccomp), so side effects go unseen.");
  }
  executions_ += static_cast<long>(state.executions);
  Batch batch = {.runs = read_runs(folder_ / PROBE_RUNS_FILE, inputs),
                 .executions = static_cast<long>(state.executions),
                 .work = state.work};
  if (state.finished != 0) return batch;

  Fault& fault = batch.fault.emplace(parse_report(read_file(folder_ / PROBE_REPORT_FILE), target_.probe()));
  if (fault.kind.empty()) name_silent_end(outcome, fault);
  fault.call_count = state.calls;
  if (fault.kind == "growth" && state.keeper >= 0) fault.keeper = state.keeper;
  fault.calls = take_calls(stream, state, target_);
  for (const ProbeHolding& holding : take<ProbeHolding>(stream, kProbeHoldings)) {
    if (holding.pointer != 0 && fault.kind == "leak") fault.holdings.push_back(holding);
  }
  fault.holdings_lost = state.holdings_lost != 0;
  const std::vector<char> last_input =
      take<char>(stream, std::min<uint32_t>(state.input_size, kProbeInputSize));
  const bool replayed = batch.runs.size() < inputs.size();
  fault.input = replayed ? inputs[batch.runs.size()] : std::string(last_input.begin(), last_input.end());
  return batch;
}

bool Probe::called(const Run& run, std::string_view function) const {
  return std::any_of(run.sites.begin(), run.sites.end(),
                     [&](uint32_t site) { return target_.sites()[site].function == function; });
}

bool Probe::accepted(const Run& run) const {
  const std::vector<Site>& sites = target_.sites();
  const bool guarded =
      std::any_of(sites.begin(), sites.end(), [](const Site& site) { return site.after_success; });
  if (!guarded) return called(run, target_.description().isf);
  return std::any_of(run.sites.begin(), run.sites.end(),
                     [&](uint32_t site) { return sites[site].after_success; });
}

}  // namespace lorimer::trial

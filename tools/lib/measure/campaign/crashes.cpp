#include "measure/campaign/crashes.h"

#include "base/own_tmp.h"
#include "measure/campaign/sets.h"
#include "ship/fuzzing/fuzzer.h"

namespace lorimer::campaign {
namespace {

/// Replays may take a small share of the time that was fuzzed.
size_t replays_allowed(double seconds) {
  return 20 + static_cast<size_t>(seconds / 3);
}

std::vector<Path> smallest_first(std::vector<Path> inputs) {
  std::sort(inputs.begin(), inputs.end(), [](const Path& a, const Path& b) {
    return std::pair(fs::file_size(a), a) < std::pair(fs::file_size(b), b);
  });
  return inputs;
}

std::string top_function(const trial::Frames& frames, const coverage::Scope& scope) {
  const auto top = std::find_if(frames.begin(), frames.end(),
                                [&](const trial::Frame& frame) { return scope.files.contains(frame.file); });
  return top == frames.end() ? "" : top->function;
}

}  // namespace

trial::Fault replay_crash(const Path& executable, const Path& input) {
  const Scratch home;
  const Outcome outcome =
      run(sandboxed_with_own_tmp(fuzzing::libfuzzer_command(executable, {input}), {home.path()}));
  if (outcome.ok()) return {.kind = kNotReproduced};
  // libFuzzer heads its own reports a little differently from the sanitizers.
  trial::Fault fault = trial::parse_report(replace_all(outcome.err, "== ERROR: ", "==ERROR: "), executable);
  if (has_text(outcome.err, "libFuzzer: fuzz target exited")) fault.kind = "exit";
  if (fault.kind.empty() || has_text(outcome.err, "libFuzzer: deadly signal")) fault.kind = "killed";
  return fault;
}

std::vector<CrashGroup> group_crashes(const Campaign& campaign, const TrialId& id,
                                      const TargetResult& target) {
  const auto fuzzer = fuzzing::make_fuzzer(engine_of(id.mode), campaign.layout.trial(id).target(target.name));
  std::vector<CrashGroup> groups;
  const auto add = [&](const Path& input, const std::string& kind, const std::string& function) {
    add_crashes(groups, {{target.name, kind, function, 1, input.lexically_relative(campaign.layout.root())}});
  };
  for (const Path& input : smallest_first(fuzzer->hangs())) add(input, "timeout", "");
  const std::vector<Path> inputs = smallest_first(fuzzer->crashes());
  if (inputs.empty()) return groups;

  const SetLayout set = campaign.layout.set(id);
  const Path executable = set.out(Build::kLibFuzzer) / target.name;
  std::vector<trial::Fault> faults(inputs.size(), {.kind = kNotReplayed});
  std::vector<const trial::Fault*> replayed;
  for (size_t index = 0; index < std::min(inputs.size(), replays_allowed(target.seconds)); ++index) {
    faults[index] = replay_crash(executable, inputs[index]);
    replayed.push_back(&faults[index]);
  }
  trial::Symbols symbols(executable, set.tree(Build::kLibFuzzer, id.project));
  symbols.learn(replayed);
  const coverage::Scope scope = scope_of(set, id.project);
  for (size_t index = 0; index < inputs.size(); ++index)
    add(inputs[index], faults[index].kind, top_function(symbols.frames(faults[index].stack), scope));
  return groups;
}

}  // namespace lorimer::campaign

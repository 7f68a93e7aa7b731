#include "ship/pipeline/settlement.h"

#include <limits>

#include "base/process.h"
#include "prove/triage/findings.h"
#include "ship/pipeline/division.h"
#include "ship/pipeline/schedule.h"

namespace lorimer::pipeline {
namespace {

constexpr double kRelaySeconds = 0.2;

class Steps {
 public:
  Steps(const project::Layout& layout, long jobs) : layout_(layout), jobs_(jobs) {}

  void try_triplets() const { make("rollback", "harnesses.mk"); }

  void examine_and_learn() const {
    const Strings before = lessons();
    examine();
    if (lessons() == before) return;
    try_triplets();
    examine();
  }

  /// Triage replays only what AddressSanitizer shows.
  void replay_other_findings() const {
    const auto is_other = [](const triage::Finding& finding) {
      return finding.sanitizer != triage::kAddress;
    };
    if (std::ranges::any_of(triage::load_findings(layout_.findings()).findings, is_other))
      measured("replay", {tool_path("replay"), "--quiet", "."});
  }

 private:
  void examine() const {
    triage();
    // A harness that loses calls in its long trial may give its place to another, so there is a second turn.
    make("endure", "endurance.mk");
    make("endure", "endurance.mk");
    if (std::ranges::any_of(scheduled_ids(layout_),
                            [&](const std::string& id) { return changed_since_triage(id); }))
      triage();
  }

  Strings lessons() const {
    Strings all;
    for (const std::string& id : scheduled_ids(layout_)) {
      const Path file = layout_.harness(id).lessons();
      all.push_back(fs::exists(file) ? read_file(file) : "");
    }
    return all;
  }

  bool changed_since_triage(const std::string& id) const {
    const Path result = layout_.harness(id).result();
    return fs::exists(result) && fs::last_write_time(result) > fs::last_write_time(layout_.findings());
  }

  void triage() const {
    say("{}: looking at crashes", layout_.root().filename().string());
    Strings arguments = {tool_path("triage"), "--as-built", "."};
    append(arguments, scheduled_ids(layout_));
    measured("triage", arguments);
  }

  void make(const std::string& step, const std::string& file) const {
    measured(step,
             {"make", "--file", resource("pipelines/generation/" + file), fmt::format("--jobs={}", jobs_),
              "--silent", "--no-builtin-rules", "--no-print-directory"});
  }

  /// Adds the step's line to costs.jsonl, and passes its messages on as they come.
  void measured(const std::string& step, const Strings& arguments) const {
    const Scratch scratch(layout_.scratch("settle"));
    const std::string cost = fmt::format(
        R"({{"format": 1, "step": "{}", "seconds": %e, "user": %U, "system": %S, "peak_kilobytes": %M}})",
        step);
    Command command = {
        .arguments = {"/usr/bin/time", "--quiet", "--append", "--output", "costs.jsonl", "--format", cost},
        .folder = layout_.root(),
        .environment = {{"MAKEFLAGS", ""}},
        .inherit_environment = true,
        .log = scratch / "messages",
        .deadline = std::numeric_limits<int>::max()};
    append(command.arguments, arguments);
    Process process(command);
    std::optional<Outcome> outcome;
    for (size_t relayed = 0; !outcome;) {
      outcome = process.wait_for(kRelaySeconds);
      const std::string messages = read_file(command.log);
      fmt::print(stderr, "{}", messages.substr(relayed));
      relayed = messages.size();
    }
    if (!outcome->ok()) throw Error("the step \"{}\" failed with status {}", step, outcome->status);
  }

  const project::Layout& layout_;
  long jobs_;
};

}  // namespace

void settle(const project::Layout& layout, long jobs) {
  const Steps steps(layout, jobs);
  steps.try_triplets();
  if (hand_down_calls(layout)) steps.try_triplets();
  if (divide_long_harnesses(layout)) steps.try_triplets();
  steps.examine_and_learn();
  // The long trials may have brought another harness into the choice.
  if (divide_long_harnesses(layout)) {
    steps.try_triplets();
    steps.examine_and_learn();
  }
  steps.replay_other_findings();
}

}  // namespace lorimer::pipeline

#include "prove/coverage/profile.h"

#include <span>

#include "base/own_tmp.h"
#include "prove/coverage/export.h"
#include "prove/coverage/tally.h"

namespace lorimer::coverage {
namespace {

constexpr size_t kInputsPerProcess = 1000;
constexpr int kHangSeconds = 10;
/// A corpus of programs may hold hundreds that never end. After a few, each gets a second.
constexpr int kHangsAwaited = 2;

Command replay_command(const Path& target, std::span<const Path> inputs, const Path& profile, int seconds) {
  Command command = {.arguments = {fs::canonical(target), fmt::format("-timeout={}", seconds),
                                   "-rss_limit_mb=2560", "-close_fd_mask=3", "-detect_leaks=0"},
                     .environment = {{"LLVM_PROFILE_FILE", profile},
                                     {"ASAN_OPTIONS", "symbolize=0:detect_leaks=0"},
                                     {"UBSAN_OPTIONS", "symbolize=0"}}};
  for (const Path& input : inputs) command.arguments.push_back(fs::canonical(input));
  return sandboxed_with_own_tmp(command, {profile.parent_path()});
}

size_t inputs_started(const std::string& log) {
  const Strings lines = lines_of(log);
  return std::count_if(lines.begin(), lines.end(),
                       [](const std::string& line) { return line.starts_with("Running: "); });
}

}  // namespace

std::vector<Path> Profile::replay(const Path& target, const std::vector<Path>& inputs) {
  std::vector<Path> failed;
  // %c keeps the counters in the file itself, where a crash leaves them; %m adds to what is there.
  bool continuous = true;
  int hangs = 0;
  for (std::span<const Path> rest = inputs; !rest.empty();) {
    const std::span<const Path> batch = rest.first(continuous ? std::min(rest.size(), kInputsPerProcess) : 1);
    const Outcome outcome =
        run(replay_command(target, batch, folder_ / (continuous ? "%c%m.profraw" : "%m.profraw"),
                           hangs < kHangsAwaited ? kHangSeconds : 1));
    if (has_text(outcome.err, "libFuzzer: timeout")) ++hangs;
    // A target built without counter relocation writes only when it ends well: it gets one input at a time.
    if (continuous && has_text(outcome.err, "__llvm_profile_counter_bias is undefined")) {
      continuous = false;
      continue;
    }
    const size_t started = std::min(inputs_started(outcome.err), batch.size());
    if (started == 0) {
      throw Error("{}: ran no input, as a libFuzzer target would. It printed:\n{}", target.string(),
                  last_lines(outcome.err, 10));
    }
    if (!outcome.ok()) failed.push_back(batch[started - 1]);
    rest = rest.subspan(started);
  }
  return failed;
}

Measured Profile::read(const std::vector<Path>& binaries, const Scope& scope) const {
  const Path counts = folder_ / "counts.profdata";
  Strings merge = {"llvm-profdata", "merge", "-sparse", "-num-threads=1", "-o", counts};
  // llvm-profdata wants an input even when nothing was replayed.
  write_file(folder_ / "nothing.profraw", "");
  for (const Path& file : files_below(folder_.path())) {
    if (file.extension() == ".profraw") merge.push_back(file);
  }
  run_checked({.arguments = merge});

  Strings report = {"llvm-cov",       "export", "-skip-expansions",          "-num-threads=1",
                    "-instr-profile", counts,   fs::absolute(binaries.at(0))};
  for (const Path& binary : std::span(binaries).subspan(1)) append(report, {"-object", fs::absolute(binary)});
  Measured measured = tally(parse_export(run_checked({.arguments = report}).out), scope);
  if (measured.inventory.empty()) {
    throw Error("{} holds no code from {}: it was built from other sources, or has been moved since",
                binaries[0].string(), scope.source_root.string());
  }
  return measured;
}

}  // namespace lorimer::coverage

#include "prove/maker/maker.h"

#include <csignal>
#include <cstring>
#include <random>

#include "base/sandbox.h"
#include "prove/maker/runtime/protocol.h"

namespace lorimer::maker {
namespace {

constexpr size_t kErrorsShown = 12;
constexpr double kDeadline = 60;
constexpr int kSignalled = 128;

std::string job_for(std::string_view parent, uint32_t seed) {
  const MakerJob job = {seed, static_cast<uint32_t>(std::min<size_t>(parent.size(), kMakerCapacity))};
  return std::string(reinterpret_cast<const char*>(&job), sizeof job).append(parent.substr(0, job.size));
}

Strings documents_in(std::string_view results) {
  Strings documents;
  for (uint32_t size = 0; results.size() >= sizeof size; results.remove_prefix(size)) {
    std::memcpy(&size, results.data(), sizeof size);
    results.remove_prefix(sizeof size);
    if (size > std::min<size_t>(results.size(), kMakerCapacity)) break;
    if (size > 0) documents.emplace_back(results.substr(0, size));
  }
  return documents;
}

std::string problem_of(const Outcome& outcome) {
  if (outcome.ok()) return "";
  if (outcome.timed_out || outcome.status == kSignalled + SIGXCPU || outcome.status == kSignalled + SIGKILL)
    return fmt::format("it does not end within {} CPU-seconds", int{kMakerCpuSeconds});
  if (outcome.status == kSignalled + SIGSYS)
    return "it makes a system call, as for a file, a socket or printing; it may only compute";
  if (outcome.status == kMakerFlooded) return "it returns a size above `capacity`";
  if (outcome.status > kSignalled) return "it crashes, perhaps by writing past `capacity`";
  return fmt::format("it ends with status {}", outcome.status);
}

}  // namespace

Maker::Maker(const std::string& code) {
  write_file(folder_ / "maker.c", code);
  Command command = {
      .arguments =
          split("clang -O1 -fwrapv -fno-caret-diagnostics -Werror=implicit-function-declaration -include "
                "stdint.h -include stdlib.h -include string.h -include stdio.h -o maker maker.c")};
  append(command.arguments, {resource("build/lib/liblorimer-maker.a"), "-lm"});
  const Outcome outcome = run(sandboxed(command, {folder_.path()}));
  if (!outcome.ok()) throw Error("it does not build:\n{}", last_lines(outcome.err, kErrorsShown));
}

Output Maker::make(size_t fresh, size_t mutants, const Strings& parents, unsigned seed) const {
  std::mt19937 random(seed);
  Command command = {.arguments = {folder_ / "maker"}, .deadline = kDeadline};
  for (size_t count = 0; count < fresh; ++count) command.input += job_for("", random());
  for (size_t count = 0; count < mutants && !parents.empty(); ++count)
    command.input += job_for(parents[count % parents.size()], random());
  const Outcome outcome = run(sandboxed(command, {folder_.path()}));
  return {documents_in(outcome.out), problem_of(outcome), outcome.cpu_seconds};
}

}  // namespace lorimer::maker
